import * as module from 'wasm/engine';
import { serve } from './serve';

serve(module);
