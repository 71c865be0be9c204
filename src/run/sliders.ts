// Compiling a scenario again each time that a slider moves.
import type { Scenario, Setting } from '../format/document.js';
import { compile } from '../model/compile.js';
import type { CompiledScenario } from '../model/compiled-scenario.js';
import { Points } from './points.js';

/** The params for which a setting of their present value would show: in a warning, or once a slider is put back. */
function unrestatable({ checked: { program, cohorts } }: CompiledScenario): Set<string> {
  const sheets = cohorts.flatMap(({ common, members, foes }) => [common, ...members, ...foes]);
  const owned = sheets.flatMap(({ params }) => [...params.keys()]);
  return new Set(
    [...owned, ...program.params.filter(({ overridden }) => overridden)].map(({ name }) => name),
  );
}

export class Sliders {
  private first?: CompiledScenario;
  private points?: Points;

  constructor(private readonly scenario: Scenario) {}

  /** It runs as `compile` would have it. The second call makes inputs of the params, and later ones only fill them in. */
  compiledWith(settings: Setting[]): CompiledScenario {
    if (!this.first) return (this.first = compile(this.scenario, settings));
    if (!this.points) {
      const skipped = unrestatable(this.first);
      this.points = new Points({ whole: this.scenario }, this.first);
      // An entry's own figure has no slider, and would be listed among the params if it were restated.
      const params = new Set(this.first.params.map(({ name }) => name));
      this.points.shareFigures((name) => params.has(name) && !skipped.has(name));
    }
    return this.points.at(settings).here();
  }
}
