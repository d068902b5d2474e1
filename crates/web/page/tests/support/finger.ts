const DOUBLE_TAP_MS = 150;

/**
 * Aims at the middle of a control, and gives a way to press that spot, whatever is there by then. Each press
 * carries the time at which a quick hand would have made it, or the time
 * that it is given, so a slow machine changes nothing.
 */
export async function aim(control, input) {
  const page = control.page();
  await control.scrollIntoViewIfNeeded();
  const box = await control.boundingBox();
  const spot = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  const session = await page.context().newCDPSession(page);
  let [time, clickCount] = [Date.now(), 0];
  return async at => {
    time = at ?? time;
    await new Promise(due => setTimeout(due, time - Date.now()));
    const timestamp = time / 1000;
    [time, clickCount] = [time + DOUBLE_TAP_MS, clickCount + 1];
    const touch = (type, touchPoints) =>
      session.send('Input.dispatchTouchEvent', { type, touchPoints, timestamp });
    const mouse = type =>
      session.send('Input.dispatchMouseEvent', { type, ...spot, button: 'left', clickCount, timestamp });
    await Promise.all(
      input === 'touch'
        ? [touch('touchStart', [spot]), touch('touchEnd', [])]
        : [mouse('mousePressed'), mouse('mouseReleased')],
    );
  };
}
