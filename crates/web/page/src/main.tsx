import { render } from 'preact';
import { setBackend } from './api/backend';
import { sendLeftTurns } from './game/unsent';
import { httpBackend } from './http/routes';
import { startRouter } from './lib/router';
import { applyLook } from './settings/settings';
import { App } from './shell/App';
import { startGuard } from './shell/guard';

setBackend(httpBackend);
applyLook();
startGuard();
startRouter();
sendLeftTurns();
render(
  <App />,
  document.body.appendChild(Object.assign(document.createElement('div'), { className: 'app' })),
);
