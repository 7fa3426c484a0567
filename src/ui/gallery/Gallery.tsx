import { Gamepad2, X } from 'lucide-react';
import { Dialog } from 'radix-ui';
import { useState } from 'react';
import { formatLessonText } from '../../scene/lesson.ts';
import { presets, type Preset } from '../../scene/presets.ts';
import { searchPresets } from '../../scene/search-presets.ts';
import { useLab } from '../use-lab.ts';

/** Made by `npm run pictures`. A preset that has none yet gets an empty frame. */
const THUMBNAILS = import.meta.glob<string>('./thumbnails/*.webp', {
  eager: true,
  query: '?no-inline',
  import: 'default',
});

const SENTENCES = new Intl.Segmenter('en', { granularity: 'sentence' });
const getFirstSentence = (text: string): string => SENTENCES.segment(text).containing(0)?.segment.trim() ?? '';

export default function Gallery({ onSelect }: { onSelect(name: string): void }) {
  const [text, setText] = useState('');
  const matches = searchPresets(text);
  const topics = [...new Set(matches.map(({ scene }) => scene.lesson?.topic))];
  return (
    <Dialog.Portal>
      <Dialog.Overlay className="backdrop" />
      <Dialog.Content className="gallery dialog card" aria-describedby={undefined}>
        <div className="gallery-head row head">
          <Dialog.Title>Presets</Dialog.Title>
          <input
            type="search"
            aria-label="Search the presets"
            placeholder="bullet, quadtree, jump…"
            value={text}
            onChange={({ target }) => setText(target.value)}
            onKeyDown={(event) => {
              if (event.key !== 'Enter' || matches.length === 0) return;
              event.preventDefault();
              onSelect(matches[0].name);
            }}
          />
          <Dialog.Close className="icon-button" aria-label="Close">
            <X aria-hidden />
          </Dialog.Close>
        </div>
        <div className="gallery-body">
          {!text && (
            <p className="gallery-example">
              <a className="button" href="examples/platformer/index.html" target="_blank">
                <Gamepad2 aria-hidden />
                Play the example game
              </a>
              <span className="faint">
                A complete platformer on this lab’s library, to copy as the start of your own.
              </span>
            </p>
          )}
          <output className="faint">
            {text ? `${matches.length || 'None'} of ${presets.length}` : 'In order, the presets read as a course.'}
          </output>
          {topics.map((topic) => (
            <section key={topic} aria-label={topic}>
              <h3>{topic}</h3>
              <ul>
                {matches
                  .filter(({ scene }) => scene.lesson?.topic === topic)
                  .map((preset) => (
                    <PresetCard key={preset.name} preset={preset} onSelect={onSelect} />
                  ))}
              </ul>
            </section>
          ))}
        </div>
      </Dialog.Content>
    </Dialog.Portal>
  );
}

function PresetCard({ preset: { name, scene }, onSelect }: { preset: Preset; onSelect(name: string): void }) {
  const isOpen = useLab((state) => state.preset === name);
  const thumbnailUrl = THUMBNAILS[`./thumbnails/${name}.webp`];
  return (
    <li>
      <button aria-current={isOpen} data-preset={name} onClick={() => onSelect(name)}>
        <span className="thumbnail">{thumbnailUrl && <img src={thumbnailUrl} alt="" loading="lazy" />}</span>
        <strong>{scene.title}</strong>
        <span className="faint">{getFirstSentence(formatLessonText(scene) ?? '')}</span>
      </button>
    </li>
  );
}
