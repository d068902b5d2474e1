import { render } from 'preact';
import { sendLeftTurns } from './game/unsent';
import { startRouter } from './lib/router';
import { applyLook } from './settings/settings';
import { App } from './shell/App';
import { startGuard } from './shell/guard';

applyLook();
startGuard();
startRouter();
sendLeftTurns();
render(
  <App />,
  document.body.appendChild(Object.assign(document.createElement('div'), { className: 'app' })),
);
