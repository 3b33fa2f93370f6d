// app/export/contents.py writes runtime.js.
export const RUNTIME: string;
/** A Python object. */
// biome-ignore lint/suspicious/noExplicitAny: Python says what it has.
export type Proxy = Record<string, any>;
export interface Python {
  unpackArchive(archive: ArrayBuffer, format: string, options?: object): void;
  toPy(value: object): Proxy;
  pyimport(module: string): Proxy;
}
export function loadPyodide(options: object): Promise<Python>;
