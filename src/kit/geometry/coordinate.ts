/** The contact tests multiply two lengths, and the product must not overflow. */
export const MAX_COORDINATE = 1e150;

export const isCoordinate = (value: number): boolean => typeof value === 'number' && Math.abs(value) <= MAX_COORDINATE;
