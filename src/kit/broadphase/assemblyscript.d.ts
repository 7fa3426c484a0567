/** The build compiles an imported `.as.ts` file, and exports the bytes of its WebAssembly module. */
declare module '*.as.ts?bytes' {
  const bytes: readonly number[];
  export default bytes;
}
