import { expect, test } from '../support/fixtures';
import { nativeBench } from '../support/server';

test('the engine searches the very nodes that the native one does', async ({ player }) => {
  expect((await player.bench()).nodes).toBe(nativeBench().nodes);
});
