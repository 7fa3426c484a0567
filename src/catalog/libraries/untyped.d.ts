declare module 'box-intersect' {
  type Visitor = (i: number, j: number) => void;
  export default function boxIntersect(boxes: number[][], visit: Visitor): void;
  export default function boxIntersect(red: number[][], blue: number[][], visit: Visitor): void;
}
