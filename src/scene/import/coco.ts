/** COCO detection results or annotations: one image's boxes, for non-maximum suppression. */
import { groups, maxIndex } from 'd3-array';
import { pluralizeNoun } from '../../support/format.ts';
import { InputError } from '../../support/input-error.ts';
import { parseScene } from '../parse.ts';
import { FieldReader } from '../../support/field-reader.ts';
import { checkBodyLimit } from '../../support/input-checks.ts';
import { resolveQuestion, type Answers, type ImportedBoxes, type Question } from './model.ts';
import { OmissionLog } from '../../support/omission-log.ts';

const ALL = 'all';
/** An entry with one of these fields may have no `bbox`. */
const OTHER_KINDS = ['segmentation', 'keypoints', 'caption', 'segments_info'];

export function readCoco(data: unknown, title: string, answers: Answers, maxBodies: number): ImportedBoxes {
  const file = new FieldReader(Array.isArray(data) ? { annotations: data } : data, 'the file');
  const list = file.getArray('annotations');
  const hasScores = list.some((item) => (Object(item).score ?? null) !== null);
  const noun = hasScores ? 'detection' : 'annotation';
  const detections = list.flatMap((item, n) => {
    const fields: FieldReader = new FieldReader(item, `${noun} ${n + 1}`);
    if (fields.getArray('bbox').length === 0 && OTHER_KINDS.some((kind) => fields.has(kind))) return [];
    const [x, y, width, height] = fields.getNumbers('bbox', 4);
    if (width < 0 || height < 0) fields.throwFieldError('bbox', 'left, top, and a width and a height of 0 or more');
    if (!fields.has('image_id')) fields.throwFieldError('image_id', 'a number or a name');
    const body = { shape: { type: 'box', x, y, width, height }, score: hasScores ? fields.getNumber('score') : 1 };
    return { image: fields.getString('image_id'), category: fields.getString('category_id', 'none'), body };
  });
  if (detections.length === 0) throw new InputError('it holds no detection or annotation with a bbox');

  /** An annotation file names its images and categories, so an answer may be a name or an id. */
  function selectChoice(name: 'image' | 'category', label: string, found: [string, unknown[]][], defaultIndex = 0) {
    const [listName, field] = name === 'image' ? ['images', 'file_name'] : ['categories', 'name'];
    const names = new Map(file.getChildren(listName).map((entry) => [entry.getString('id'), entry.getString(field)]));
    const choices = found.map(([value, { length }]) => ({
      value,
      label: `${[value, names.get(value)].join(' ').trim()} (${pluralizeNoun(length, noun)})`,
    }));
    const question: Question = { name, label, choices };
    const answer = answers[name];
    const match =
      choices.find(({ value }) => value === answer) ??
      choices.find(({ value }) => answer && names.get(value)?.toLowerCase() === answer.toLowerCase());
    return { question, index: resolveQuestion(question, { [name]: match?.value ?? answer }, defaultIndex) };
  }

  const images = groups(detections, ({ image }) => image);
  const largestImageIndex = maxIndex(images, ([, found]) => found.length);
  const image = selectChoice('image', 'Image', images, largestImageIndex);
  const [imageId, inImage] = images[image.index];

  const categories = [[ALL, inImage] as (typeof images)[0], ...groups(inImage, ({ category }) => category)];
  const category = selectChoice('category', 'Category', categories);
  const [categoryId, selected] = categories[category.index];
  checkBodyLimit(selected.length, maxBodies);

  const omissions = new OmissionLog();
  omissions.add(noun, 'without a bbox', list.length - detections.length);
  omissions.add(noun, 'of other images', detections.length - inImage.length);
  omissions.add(noun, 'of other categories', inImage.length - selected.length);
  const notes: string[] = [];
  if (categoryId === ALL && categories.length > 2)
    notes.push('Categories: a box may suppress one of another category, unless one is chosen');
  if (!hasScores) notes.push('Scores: the file has none, so an earlier box suppresses a later one');
  const scene = {
    version: 1,
    title: `${title}, image ${imageId}`,
    response: 'none',
    bodies: selected.map(({ body }) => body),
    job: { type: 'nms' },
    lanes: [
      { broadPhase: 'brute-force', label: 'All pairs' },
      { broadPhase: 'grid', label: 'Through a grid' },
    ],
  };
  return {
    format: 'coco',
    counts: { [`${noun}s`]: detections.length, images: images.length },
    scene: parseScene(scene, maxBodies),
    questions: [image.question, category.question],
    warnings: [...omissions.lines, ...notes],
  };
}
