/** Broad phases as a user might write them. */

/** Returns the source of a uniform grid in a Map, after applying each `[from, to]` pair of `replacements`. */
export function createGridCode(...replacements) {
  const code = `export default () => ({
  findPairs(boxes, staticCount = 0) {
    const cellOf = (value) => Math.floor(value / 32);
    const cells = new Map(), seen = new Set(), pairs = [];
    for (let j = 0; j < boxes.length / 4; j++) {
      const [x0, y0, x1, y1] = boxes.subarray(4 * j);
      for (let x = cellOf(x0); x <= cellOf(x1); x++) for (let y = cellOf(y0); y <= cellOf(y1); y++) {
        const cell = cells.get(x + ',' + y) ?? [];
        cells.set(x + ',' + y, cell);
        for (const i of cell) {
          if (j < staticCount || seen.has(i + ',' + j)) continue;
          seen.add(i + ',' + j);
          const b = boxes.subarray(4 * i);
          if (x0 < b[2] && x1 > b[0] && y0 < b[3] && y1 > b[1]) pairs.push(i, j);
        }
        cell.push(j);
      }
    }
    return Uint32Array.from(pairs);
  },
});`;
  return replacements.reduce((text, [from, to]) => {
    if (!text.includes(from)) throw new Error(`The grid has no "${from}"`);
    return text.replace(from, to);
  }, code);
}

export const BUGGY_GRIDS = {
  touching: createGridCode(['x0 < b[2] && x1 > b[0]', 'x0 <= b[2] && x1 >= b[0]']),
  perCell: createGridCode(["seen.add(i + ',' + j);", '']),
  negative: createGridCode(['const cell =', 'if (x < 0 || y < 0) continue; const cell =']),
  minCorner: createGridCode(['cellOf(x1)', 'cellOf(x0)'], ['cellOf(y1)', 'cellOf(y0)']),
};

export const NON_TERMINATING_GRID = createGridCode(['cell.push(j);', 'while (j > 0);']);
