import type { Model } from '../../model/model.js';
import { BUDGETS, type Budget, type Solution } from './solution.js';

/** Works out the odds of `cohort.model('exact')`. */
export function solve(model: Model, budget: Budget = BUDGETS.exact): Solution {
  throw new Error(`The exact engine cannot yet solve ${model.cells.length} cells in ${budget.work} steps.`);
}
