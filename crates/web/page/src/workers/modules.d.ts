/** What wasm-bindgen writes for the modules of crates/wasm. */
declare module 'wasm/*' {
  export default function init(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  export function call(operation: string, json: string, file: Uint8Array): string;
}
