// assemble.js resolves this import to the compiled module.
declare module "pots.wasm.gz" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}
