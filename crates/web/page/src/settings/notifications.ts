import { showToast } from '../ui/notices';
import { settings } from './settings';

/**
 * Android's Chrome has the constructor, but refuses every call with a TypeError. To find that out and show
 * nothing, it is given data that cannot be cloned, which other browsers refuse with another error.
 */
function canConstruct(): boolean {
  try {
    new Notification('', { data: Symbol() }).close();
  } catch (error) {
    return !(error instanceof TypeError);
  }
  return true;
}

/** Browsers offer notifications only over HTTPS or on this computer. */
export const CAN_NOTIFY = 'Notification' in window && isSecureContext && canConstruct();

export function notificationsOn(): boolean {
  return CAN_NOTIFY && settings.get().notifications && Notification.permission === 'granted';
}

export async function turnOnNotifications(): Promise<void> {
  const granted = (await Notification.requestPermission()) === 'granted';
  settings.change({ notifications: granted });
  if (!granted) showToast('The browser blocks notifications from this site.', 'error');
}

/** Tells a player who is looking elsewhere. A later one with the same tag replaces it. */
export function notify(title: string, body: string, tag: string): void {
  if (!notificationsOn() || document.hasFocus()) return;
  const notification = new Notification(title, { body, tag });
  notification.addEventListener('click', () => focus());
  addEventListener('focus', () => notification.close(), { once: true });
}
