// The service worker of a server's page. It only shows push messages, so the page is never served from a cache.
declare const self: ServiceWorkerGlobalScope;

interface Reminder {
  title: string;
  text: string;
  path: string;
  tag: string;
}

async function show(path: string): Promise<unknown> {
  const tabs = await self.clients.matchAll({ type: 'window', includeUncontrolled: true });
  const there = tabs.find(tab => new URL(tab.url).pathname === path);
  return there ? there.focus() : self.clients.openWindow(path);
}

self.addEventListener('install', () => void self.skipWaiting());

self.addEventListener('push', event => {
  const { title, text, path, tag } = event.data?.json() as Reminder;
  // Without `renotify`, one that replaces an unread one about the same game would make no sound.
  const options = { body: text, tag, renotify: true, data: path, icon: '/icon-192.png' };
  event.waitUntil(self.registration.showNotification(title, options));
});

self.addEventListener('notificationclick', event => {
  event.notification.close();
  event.waitUntil(show(event.notification.data as string));
});

export {};
