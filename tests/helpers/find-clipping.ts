/**
 * Runs in the page, so it refers to nothing outside itself. Returns one message for each text, control or input value
 * that is cut off by its own control, by an ancestor that cannot be scrolled to it, or by the window.
 * The window never counts as scrollable horizontally, and vertically only if `canPageScroll` is set.
 */
export function findClipping({ canPageScroll = false } = {}): string[] {
  type Interval = [start: number, end: number];
  const CONTROLS =
    'button, a.button, input, select, textarea, summary, [role=slider]:not(g), [role=menuitem], [role=option]';
  const AXES = [
    {
      start: 'left',
      end: 'right',
      overflow: 'overflowX',
      border: 'clientLeft',
      client: 'clientWidth',
      offset: 'scrollLeft',
      extent: 'scrollWidth',
    },
    {
      start: 'top',
      end: 'bottom',
      overflow: 'overflowY',
      border: 'clientTop',
      client: 'clientHeight',
      offset: 'scrollTop',
      extent: 'scrollHeight',
    },
  ] as const;
  /** In px. Client sizes are rounded to integers. */
  const TOLERANCE = 1;
  /** The fraction of a text rectangle's height, at its top and at its bottom, that holds no glyph. */
  const LEADING_FRACTION = 0.15;

  const describeElement = (element: Element): string => [element.localName, ...element.classList].join('.');
  const isOutside = ([start, end]: Interval, [min, max]: Interval): boolean =>
    start < min - TOLERANCE || end > max + TOLERANCE;

  /** False for what is not rendered, and for text that is only for screen readers. */
  function isDisplayed(element: Element): boolean {
    let rendered = element;
    while (getComputedStyle(rendered).display === 'contents') rendered = rendered.parentElement!;
    if (!rendered.checkVisibility({ visibilityProperty: true, opacityProperty: true })) return false;
    for (let ancestor: Element | null = element; ancestor; ancestor = ancestor.parentElement) {
      const { clipPath, clip } = getComputedStyle(ancestor);
      if (clipPath === 'inset(50%)' || clip === 'rect(0px, 0px, 0px, 0px)') return false;
    }
    return true;
  }

  /** The next element whose overflow applies to `element`. Null if that is the window. */
  function getContainer(element: Element): Element | null {
    const isOutOfFlow = ['absolute', 'fixed'].includes(getComputedStyle(element).position);
    return isOutOfFlow && element instanceof HTMLElement ? element.offsetParent : element.parentElement;
  }

  /** The name of what cuts `interval` on `axis`, starting the search at `first`. */
  function findClipper(interval: Interval, axis: (typeof AXES)[number], owner: Element, first: Element | null) {
    let outermost = owner;
    for (let box = first; box && box !== document.body; box = getContainer(box)) {
      outermost = box;
      const style = getComputedStyle(box);
      const isSvgRoot = box instanceof SVGSVGElement;
      if (!isSvgRoot && (box instanceof SVGElement || ['contents', 'inline'].includes(style.display))) continue;
      const bounds = box.getBoundingClientRect();
      // A label that overflows its control has left the background that it is legible on.
      if (box.matches(CONTROLS) && isOutside(interval, [bounds[axis.start], bounds[axis.end]]))
        return describeElement(box);
      if (style[axis.overflow] === 'visible') continue;
      const start = bounds[axis.start] + box[axis.border];
      const visible: Interval = [start, isSvgRoot ? bounds[axis.end] : start + box[axis.client]];
      const isScrollable = ['auto', 'scroll'].includes(style[axis.overflow]) && box[axis.client] > 0;
      const origin = start - box[axis.offset];
      if (isOutside(interval, isScrollable ? [origin, origin + box[axis.extent]] : visible))
        return describeElement(box);
      // The position after the least scrolling that shows it.
      const size = Math.min(interval[1] - interval[0], visible[1] - visible[0]);
      const scrolled = Math.max(visible[0], Math.min(interval[0], visible[1] - size));
      interval = [scrolled, scrolled + size];
    }
    const root = document.documentElement;
    const isScrollable = canPageScroll && axis.start === 'top' && getComputedStyle(outermost).position !== 'fixed';
    const reachable: Interval = isScrollable ? [-scrollY, root.scrollHeight - scrollY] : [0, root[axis.client]];
    return isOutside(interval, reachable) ? 'the window' : undefined;
  }

  const messages = new Set<string>();
  function checkRectangle(name: string, rectangle: DOMRect, owner: Element, first: Element | null): void {
    for (const axis of AXES) {
      const clipper = findClipper([rectangle[axis.start], rectangle[axis.end]], axis, owner, first);
      if (clipper) messages.add(`"${name.trim().slice(0, 60)}" is clipped by ${clipper}`);
    }
  }

  const textNodes = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  while (textNodes.nextNode()) {
    const node = textNodes.currentNode;
    const parent = node.parentElement!;
    if (!node.textContent!.trim() || !isDisplayed(parent)) continue;
    // Without the white space at its ends, which may hang outside the line.
    range.setStart(node, node.textContent!.search(/\S/));
    range.setEnd(node, node.textContent!.trimEnd().length);
    for (const { x, y, width, height } of range.getClientRects()) {
      const leading = LEADING_FRACTION * height;
      checkRectangle(parent.textContent, new DOMRect(x, y + leading, width, height - 2 * leading), parent, parent);
    }
  }

  for (const control of document.querySelectorAll(CONTROLS)) {
    if (!isDisplayed(control)) continue;
    const name = control.ariaLabel ?? control.textContent;
    checkRectangle(name, control.getBoundingClientRect(), control, getContainer(control));
    if (control instanceof HTMLInputElement && control.scrollWidth > control.clientWidth + TOLERANCE)
      messages.add(`"${control.value.slice(0, 60)}" does not fit its input`);
  }
  return [...messages];
}
