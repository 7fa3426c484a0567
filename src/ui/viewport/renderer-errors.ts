export const RENDERER_ERROR_MESSAGES = {
  missing:
    'The viewports cannot be drawn, because WebGL 2 is not available here. Figures, charts and exports still work.',
  notLoaded:
    'The viewports cannot be drawn, because their code could not be downloaded. Reload the page to try again. Figures, charts and exports still work.',
  failed: 'Drawing the viewports failed. Reload the page to try again. Figures, charts and exports still work.',
  lost: 'The browser took the WebGL context away, so the viewports are blank until it comes back. Figures, charts and exports still work.',
} as const;

export type RendererErrorKind = keyof typeof RENDERER_ERROR_MESSAGES;

export function hasWebGl(): boolean {
  const context = document.createElement('canvas').getContext('webgl2');
  // A page may hold only a few contexts at once.
  context?.getExtension('WEBGL_lose_context')?.loseContext();
  return Boolean(context);
}
