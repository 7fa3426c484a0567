import { expect, test } from 'vitest';
import { findPreset } from '../../src/scene/presets.ts';
import { auditLane } from '../helpers/audits.ts';

function kindsFound(motion, settings) {
  const { scene } = findPreset('level-audit');
  const lane = scene.lanes.findIndex((each) => each.motion === motion);
  return auditLane(scene, { goals: ['coin'], ...settings }, undefined, lane).findings.map(({ kind }) => kind);
}

test('the audit’s lesson has its five mistakes, and a higher jump gets out of the pit', () => {
  expect(kindsFound('axis-separated', { steps: 100_000 }).sort()).toEqual([
    'leftLevel',
    'trapped',
    'tunnelled',
    'unreachable',
  ]);
  expect(kindsFound('discrete', { steps: 1000 })).toContain('snagged');
  expect(kindsFound('axis-separated', { steps: 40_000, hero: { jump: 520 } })).not.toContain('trapped');
});
