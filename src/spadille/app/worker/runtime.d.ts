// app/export/contents.py writes runtime.js.
export const RUNTIME: string;
export function loadPyodide(options: object): Promise<{
  unpackArchive(archive: ArrayBuffer, format: string): void;
  toPy(value: object): unknown;
  pyimport(module: string): {
    Worker(folder?: string, run?: unknown): Record<string, (...values: unknown[]) => unknown>;
  };
}>;
