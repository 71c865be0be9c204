import type { Command } from 'commander';
import { addOutputFlags, addSimulationFlags, collect } from './options.js';
import type { StudyFlags } from './studying.js';

export function register(program: Command): void {
  const command = program
    .command('sensitivity')
    .summary('which params matter most?')
    .description(
      'Move each param that a metric depends on one step down and up, and rank them. ' +
        'It samples 100,000 characters at most, unless --characters or --precision asks for more.',
    )
    .argument('<scenario>', 'a scenario file')
    .option('--metric <name>', 'what to explain; may be repeated (default: the first metric)', collect);
  addOutputFlags(addSimulationFlags(command, 'auto')).action(async (file: string, flags: StudyFlags) => {
    const { runStudy } = await import('./studying.js');
    const { sensitivity } = await import('../study/sensitivity.js');
    const { sensitivityView } = await import('../report/studies/sensitivity.js');
    await runStudy(
      'sensitivity',
      [file],
      flags,
      (onProgress) => sensitivity(file, { ...flags, onProgress }),
      sensitivityView,
    );
  });
}
