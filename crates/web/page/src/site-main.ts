// The entry point of the site, which has no server.
import { start } from './shell/start';
import { siteBackend } from './site/backend';
import { fetchBook } from './site/book';
import { noteWhatIsKept } from './site/database';
import { loadModules } from './site/pools';
import { keepOffline } from './site/updates';

if (!document.getElementById('unsupported')) {
  start(siteBackend, { inFragment: true });
  void noteWhatIsKept();
  // Whoever needs a module asks again, and a site that cannot be kept still works online.
  loadModules()
    .finally(keepOffline)
    .then(fetchBook)
    .catch(() => undefined);
}
