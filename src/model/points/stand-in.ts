// A compiled scenario of which only a part was worked out here. The rest is compiled when it is first asked for.
import type { Cohort, CompiledScenario, DescribedParam, Purpose } from '../compiled-scenario.js';
import type { Model } from '../model.js';
import { remembered } from '../remembered.js';

/** What of a cohort can be copied to another thread. */
export type CohortFacts = {
  [Key in keyof Cohort as Cohort[Key] extends (...args: never[]) => unknown ? never : Key]: Cohort[Key];
};

export function factsOf(cohort: Cohort): CohortFacts {
  return Object.fromEntries(
    Object.entries(cohort).filter(([, part]) => typeof part !== 'function'),
  ) as CohortFacts;
}

/** Whatever `known` lacks is read from `whole`. A method is bound late, so that naming it compiles nothing. */
function completed<Whole extends object>(known: Partial<Whole>, like: Whole, whole: () => Whole): Whole {
  for (const key of Object.keys(like) as (keyof Whole)[]) {
    if (key in known) continue;
    const method = (...args: unknown[]): unknown => (whole()[key] as typeof method)(...args);
    const isMethod = typeof Object.getOwnPropertyDescriptor(like, key)!.value === 'function';
    Object.defineProperty(known, key, { enumerable: true, get: () => (isMethod ? method : whole()[key]) });
  }
  return known as Whole;
}

/** `like` is another point of the same scenario. `modelOf` gives the models that are known, by the cohort's index. */
export function standIn(
  like: CompiledScenario,
  known: Partial<Omit<CompiledScenario, 'cohorts'>> & { cohorts: (CohortFacts & Partial<Cohort>)[] },
  compileAlone: () => CompiledScenario,
  modelOf: (index: number, purpose: Purpose) => Model | undefined,
  params: () => DescribedParam[],
): CompiledScenario {
  const cohorts = known.cohorts.map((facts, index) => {
    const whole = (): Cohort => compileAlone().cohorts[index];
    const model = remembered((purpose: Purpose) => modelOf(index, purpose) ?? whole().model(purpose));
    return completed({ ...facts, model }, like.cohorts[0], whole);
  });
  const part = {
    ...known,
    title: like.title,
    about: like.about,
    cohorts,
    get params() {
      return params();
    },
  };
  return completed<CompiledScenario>(part, like, compileAlone);
}
