// Compiling one point of a study, here or as a task on another thread.
import type { Scenario, Setting } from '../format/document.js';
import { Problems } from '../format/problems.js';
import { checkWhole, compileLazily, lowerAll } from '../model/compile.js';
import type { CompiledScenario } from '../model/compiled-scenario.js';
import type { Model } from '../model/model.js';
import { partOf, type Part } from '../model/part.js';
import { factsOf, type CohortFacts } from '../model/points/stand-in.js';

/** A scenario, and the part of it that a study runs, if that is less. */
export interface Studied {
  whole: Scenario;
  part?: Part;
}

/** Every point is checked whole, as `run --set` would check it, however much of it is run. */
export function compilePoint({ whole, part }: Studied, settings: Setting[]): CompiledScenario {
  const problems = new Problems();
  const checked = checkWhole(whole, settings, problems);
  return lowerAll(compileLazily(part ? partOf(checked, part) : checked, problems.warnings), problems);
}

export type RunPurpose = 'sample' | 'exact';

export interface CompileRequest {
  /** Names `studied`, which is left out until a thread says that it lacks it. */
  id: number;
  studied?: Studied;
  settings: Setting[];
  purposes: RunPurpose[];
}

export interface CompiledPoint extends Pick<CompiledScenario, 'params' | 'warnings'> {
  cohorts: CohortFacts[];
  /** For each cohort and each purpose. As JSON, which crosses between threads more quickly than objects do. */
  models: string[][];
}

/** Builds a point's models. Faults are numbered as they are met, so the order matters. */
export function modelsOf({ cohorts }: CompiledScenario, purposes: RunPurpose[]): Model[][] {
  return cohorts.map(({ model }) => purposes.map((purpose) => model(purpose)));
}

/** A thread keeps the last scenario that it was sent, and so what it has parsed of it. */
let kept: { id: number; studied: Studied } | undefined;

/** A point that is refused is compiled again by the caller, whose errors then point into its own sources. */
export function compileOnThread(request: CompileRequest): CompiledPoint | 'unknown scenario' | 'refused' {
  const { id, studied, settings, purposes } = request;
  if (studied && kept?.id !== id) kept = { id, studied };
  if (kept?.id !== id) return 'unknown scenario';
  const work = (): CompiledPoint => {
    const compiled = compilePoint(kept!.studied, settings);
    const { params, warnings, cohorts } = compiled;
    const models = modelsOf(compiled, purposes).map((each) => each.map((model) => JSON.stringify(model)));
    return { params, warnings, cohorts: cohorts.map(factsOf), models };
  };
  return new Problems().attempt(work) ?? 'refused';
}
