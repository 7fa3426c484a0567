/** The text that a figure carries besides what it draws. */
export interface FigureMetadata {
  title: string;
  /** The caption, verdict and method, with one paragraph per line. */
  description: string;
}

/** Reads the `title` and `desc` elements of a figure. */
export function readFigureMetadata(svg: Element): FigureMetadata {
  const readText = (name: string): string => svg.querySelector(name)?.textContent ?? '';
  return { title: readText('title'), description: readText('desc') };
}
