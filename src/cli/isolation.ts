/** These headers make a page cross-origin isolated, which improves its timer resolution from 100 µs to 5 µs. */
export const ISOLATION_HEADERS = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};
