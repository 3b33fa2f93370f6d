/** offline/__init__.py puts this at the head of the service worker. */
declare const SITE: { version: string; pages: { pad: string; offline: string }; files: string[]; icon: string };
