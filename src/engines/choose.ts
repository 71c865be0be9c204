import type { Model } from '../model/model.js';
import type { Engine } from './engine.js';
import { createJsEngine } from './js/engine.js';
import { Race } from './race.js';
import { SimdEngine } from './simd/engine.js';

export type EngineName = 'js' | 'simd';

/** Without a name, it is whichever proves faster on this model. */
export function createEngine(model: Model, name?: EngineName): Engine {
  const engines = { js: () => createJsEngine(model), simd: () => new SimdEngine(model) };
  if (name) return engines[name]();
  try {
    return new Race(engines.simd, engines.js);
  } catch (error) {
    // Each WebAssembly memory reserves 10 GB of addresses, which a cluster's `ulimit -v` or a browser may refuse.
    if (error instanceof RangeError) return engines.js();
    throw error;
  }
}
