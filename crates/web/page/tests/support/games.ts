import { expect } from '@playwright/test';

/** Seats a host as White and a guest as Black. `device` is the guest's. */
export async function seatTwo(visit, options = {}, device = {}) {
  const [host, guest] = [await visit(), await visit(device)];
  if (device.hasTouch) guest.input = 'touch';
  const id = await host.newGame({ opponent: 'friend', name: 'Ada', ...options });
  await guest.open(`/game/${id}`);
  await guest.button('Join the game').click();
  await host.stage('move');
  await expect(guest.prompt).toContainText('Waiting for Ada');
  return [host, guest];
}
