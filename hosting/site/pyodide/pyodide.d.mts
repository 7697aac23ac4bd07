// The part of Pyodide that worker.js calls. The build copies the module itself to this folder.

export function loadPyodide(): Promise<{
  unpackArchive(archive: ArrayBuffer, format: string, options: { extractDir: string }): void;
  runPython<Result>(code: string): Result;
}>;
