/** The parent of menus and tooltips: outside any panel that would clip them, but inside an ARIA landmark. */
export const getPortalContainer = (): Element | null => document.querySelector('main');
