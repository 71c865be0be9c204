import type { Model } from '../model/model.js';
import type { Engine } from './engine.js';
import { createJsEngine } from './js/engine.js';
import { Race } from './race.js';
import { SimdEngine } from './simd/engine.js';

export type EngineName = 'js' | 'simd';

/** Without a name, it is whichever proves faster on this model. */
export function createEngine(model: Model, name?: EngineName): Engine {
  const engines = { js: () => createJsEngine(model), simd: () => new SimdEngine(model) };
  return name ? engines[name]() : new Race(engines.simd, engines.js);
}
