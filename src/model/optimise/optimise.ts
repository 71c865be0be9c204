import type { Model } from '../model.js';
import { verified } from '../verify.js';
import { compact } from './compact.js';
import { removeDeadCode } from './dead-code.js';
import { nestEarlyReturns } from './early-returns.js';
import { narrowRanges } from './range-analysis.js';

/** With `draws`, every die is kept, so that the model can be sampled. */
export function optimise(model: Model, draws: boolean): Model {
  const prune = (whole: Model): Model =>
    removeDeadCode(whole, { cells: whole.readings, draws, faults: true });
  return [narrowRanges, nestEarlyReturns, prune, compact].reduce(
    (current, pass) => verified(pass(current), pass.name, !draws),
    verified(model, 'lowering', !draws),
  );
}
