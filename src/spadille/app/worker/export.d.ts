/** app/export/contents.py puts this at the head of the service worker. A file has a size and a SHA-256. */
declare const APP: { version: string; files: Record<string, [number, string]>; engine: string[] };
