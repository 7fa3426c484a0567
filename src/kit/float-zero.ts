/**
 * 0, as the initial value of a hot field that later holds fractions.
 *
 * V8 stores a field that starts as the literal 0 as an integer. The first fraction, such as the normal of the first
 * slope, then changes the layout of the class, and all code that uses the class is compiled again. The result of a
 * floating-point subtraction is stored as a double from the start.
 */
export const FLOAT_ZERO = Number.EPSILON - Number.EPSILON;
