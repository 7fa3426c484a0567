/** Made by `build/guide.ts`. */
declare module 'virtual:guide' {
  export const chapters: import('./chapter.ts').Chapter[];
}
