/** The package's pure JavaScript implementation, which also runs in browsers. */
declare module 'utf-8-validate/fallback.js' {
  export default function isValidUtf8(bytes: Uint8Array): boolean;
}
