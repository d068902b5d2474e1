// The entry point of the page that the program serves.
import { httpBackend } from './http/routes';
import { start } from './shell/start';

start(httpBackend, { inFragment: false });
