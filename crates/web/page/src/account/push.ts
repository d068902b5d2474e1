import { club } from './membership';

/** Browsers offer it only over HTTPS, and an iPhone only to a page on its home screen. */
export const CAN_PUSH = 'PushManager' in window && 'serviceWorker' in navigator;

export async function turnOnPush(applicationServerKey: string): Promise<unknown> {
  if ((await Notification.requestPermission()) !== 'granted')
    throw new Error('the browser blocks notifications from this site');
  await navigator.serviceWorker.register('/push.js');
  const { pushManager } = await navigator.serviceWorker.ready;
  // An old one may have lapsed, or be bound to the key of another data folder.
  await (await pushManager.getSubscription())?.unsubscribe();
  const subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey });
  return club().subscribe(subscription.toJSON());
}
