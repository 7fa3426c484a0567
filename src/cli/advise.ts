/** `advise`: for each lane with faults, the cheapest settings that clear them. */
import { adviseLane, type LaneAdvice } from '../advice/advise.ts';
import { formatAdvice, selectAdvisedLanes, applyRecordedInput } from '../advice/format-advice.ts';
import { getLaneLabels } from '../scene/lanes.ts';
import type { Scene } from '../scene/schema.ts';
import { toPrintable } from '../support/format.ts';
import type { LevelFlags } from './level-flags.ts';
import { withScene } from './load-scene.ts';
import { printJson, printParagraph } from './output.ts';

export interface AdviseFlags extends LevelFlags {
  ticks?: number;
  json?: boolean;
}

export function runAdviseCommand(source: string, flags: AdviseFlags): Promise<void> {
  return withScene(source, flags, (scene) => adviseScene(scene, flags), { skipSwarm: true });
}

async function adviseScene(sourceScene: Scene, flags: AdviseFlags): Promise<void> {
  const { scene, ticks: defaultTicks } = applyRecordedInput(sourceScene);
  const { ticks = defaultTicks, json } = flags;
  const labels = getLaneLabels(scene.lanes);
  const lanes: ({ label: string } & LaneAdvice)[] = [];
  for (const lane of selectAdvisedLanes(scene)) {
    const label = labels[scene.lanes.indexOf(lane)];
    const advice = await adviseLane(scene, lane, ticks, () => performance.now());
    lanes.push({ label, ...advice });
    if (json) continue;
    printParagraph(`${toPrintable(label)}: ${formatAdvice(advice, ticks, lane)}`);
    const code = advice.fix?.code ?? advice.setupCode;
    if (code) process.stdout.write(`\n${code.replace(/^(?=.)/gm, '    ')}\n`);
    process.stdout.write('\n');
  }
  if (json) printJson({ ticks, lanes });
}
