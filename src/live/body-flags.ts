/** Bits of `WorldFrame.flags`. */
export const TOUCHING = 1;
/** The body's AABB overlaps that of a body with which it has no contact. */
export const FALSE_POSITIVE = 2;
