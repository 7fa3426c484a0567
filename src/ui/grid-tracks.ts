/** Returns a CSS grid's track count, and the span of each cell, with which every row fills the grid's width. */
export function computeGridTracks(rowLengths: number[]): { trackCount: number; spans: number[] } {
  const trackCount = [...new Set(rowLengths)].reduce((product, length) => product * Math.max(1, length), 1);
  return { trackCount, spans: rowLengths.flatMap((length) => Array<number>(length).fill(trackCount / length)) };
}
