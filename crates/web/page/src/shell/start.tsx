import { render } from 'preact';
import { startInbox } from '../account/inbox';
import { type Backend, setBackend } from '../api/backend';
import { reportLostKeeping } from '../backup/KeepingNote';
import { sendLeftTurns } from '../game/unsent';
import { startRouter } from '../lib/router';
import { applyLook } from '../settings/settings';
import { App } from './App';
import { startGuard } from './guard';

export function start(backend: Backend, addresses: { inFragment: boolean }): void {
  setBackend(backend);
  applyLook();
  startGuard();
  startRouter(addresses);
  reportLostKeeping();
  sendLeftTurns();
  if (backend.hosting) startInbox();
  render(
    <App />,
    document.body.appendChild(Object.assign(document.createElement('div'), { className: 'app' })),
  );
}
