import type { Model } from '../model/model.js';
import type { Engine } from './engine.js';
import { createJsEngine } from './js/engine.js';
import { SimdEngine } from './simd/engine.js';

export type EngineName = 'js' | 'simd';

const ENGINES: Record<EngineName, (model: Model) => Engine> = {
  js: createJsEngine,
  simd: (model) => new SimdEngine(model),
};

export function createEngine(model: Model, name: EngineName = 'js'): Engine {
  return ENGINES[name](model);
}
