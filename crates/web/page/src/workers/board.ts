import * as module from 'wasm/board';
import { serve } from './serve';

serve(module);
