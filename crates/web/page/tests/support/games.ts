import { expect } from '@playwright/test';

/** Seats a host, as White unless told otherwise, and a guest. `device` is the guest's. */
export async function seatTwo(visit, options = {}, device = {}) {
  const [host, guest] = [await visit(), await visit(device)];
  if (device.hasTouch) guest.input = 'touch';
  const id = await host.newGame({ opponent: 'friend', name: 'Ada', ...options });
  await guest.open(`/game/${id}`);
  await guest.button('Join the game').click();
  const [white, black] = options.color === 'black' ? [guest, host] : [host, guest];
  await white.stage(/choice|move/);
  await expect(black.prompt).toContainText('Waiting for');
  return [host, guest];
}
