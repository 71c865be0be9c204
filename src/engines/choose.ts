import type { Model } from '../model/model.js';
import type { Engine } from './engine.js';
import { createJsEngine } from './js/engine.js';

export type EngineName = 'js' | 'simd';

const ENGINES: Record<EngineName, (model: Model) => Engine> = { js: createJsEngine, simd: createJsEngine };

export function createEngine(model: Model, name: EngineName = 'js'): Engine {
  return ENGINES[name](model);
}
