/** The custom properties of Tiled's maps, layers, tiles and objects, and the defaults of their classes. */
import { toNumber, type FieldReader } from '../../support/field-reader.ts';
import { InputError, quoteValue } from '../../support/input-error.ts';
import { NO_DECLARATION, readDeclaration, type Declaration } from '../role-properties.ts';

/** The class of a value is `propertytype` in a map, and `propertyType` in a project. */
interface Property {
  name?: unknown;
  type?: string;
  propertytype?: string;
  propertyType?: string;
  value?: unknown;
}

/** The values of these types cannot be read as a boolean. */
const REFERENCE_TYPES: unknown[] = ['color', 'file', 'object'];
const NUMERIC_TYPES: unknown[] = ['int', 'float', 'object'];
const MAX_CLASS_DEPTH = 16;
/** Classes that contain each other expand exponentially. */
const MAX_MEMBERS = 100_000;

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Before Tiled 1.2, `properties` was an object instead of an array. */
function listProperties({ raw }: FieldReader): Property[] {
  const declared: object = Object(raw.properties);
  if (Array.isArray(declared)) return declared.map((item) => item ?? {});
  return Object.entries(declared).map(([name, value]) => ({ name, value }));
}

/** Converts a value from XML, which is a string, to its declared type. */
export function convertScalar({ type, value }: Property): unknown {
  if (type === 'bool' && typeof value === 'string') return value === 'true';
  return NUMERIC_TYPES.includes(type) ? toNumber(value) : value;
}

/** Merges the members of class values recursively. Any other `override` replaces `base`. */
function mergeValues(base: unknown, override: unknown): unknown {
  if (!isRecord(base) || !isRecord(override)) return override;
  const entries = Object.entries(override).map(([name, value]) => [name, mergeValues(base[name], value)]);
  return { ...base, ...Object.fromEntries(entries) };
}

export class PropertyReader {
  /** The classes of the properties that were read, if the project does not define them. */
  readonly unknownClasses = new Set<string>();
  private readonly membersByClass = new Map<string, Property[]>();
  private memberCount = 0;

  /** `project` is the `.tiled-project` file. */
  constructor(project?: FieldReader) {
    for (const type of project?.getChildren('propertyTypes') ?? []) {
      const members = type.getChildren('members').map(({ raw }) => raw);
      this.membersByClass.set(type.getString('name'), members);
    }
  }

  /** Each of `sources` overrides the earlier ones, and all override the defaults of `className`. */
  read(className: string, sources: FieldReader[]): { properties: Record<string, unknown>; declaration: Declaration } {
    this.memberCount = 0;
    let all = this.membersByClass.get(className) ?? [];
    for (const source of sources) if (source.has('properties')) all = all.concat(listProperties(source));
    if (all.length === 0) return { properties: {}, declaration: NO_DECLARATION };
    const properties = this.toRecord(all, 0);
    const references = new Set(all.filter(({ type }) => REFERENCE_TYPES.includes(type)).map(({ name }) => name));
    const flags = Object.entries(properties).filter(([name]) => !references.has(name));
    return { properties, declaration: readDeclaration(Object.fromEntries(flags)) };
  }

  private toRecord(properties: Property[], depth: number): Record<string, unknown> {
    const values = new Map<string, unknown>();
    for (const property of properties) {
      const { name } = property;
      if (typeof name === 'string') values.set(name, this.convertValue(property, depth, values.get(name)));
    }
    return Object.fromEntries(values);
  }

  private convertValue(property: Property, depth: number, inherited?: unknown): unknown {
    const { type, value, propertyType = '', propertytype: className = propertyType } = property;
    if (depth > MAX_CLASS_DEPTH || ++this.memberCount > MAX_MEMBERS)
      throw new InputError(`the property ${quoteValue(property.name ?? className)} is nested too deeply`);
    if (type === 'list' && Array.isArray(value)) return value.map((item) => this.convertValue(item ?? {}, depth + 1));
    if (type !== 'class') return convertScalar(property);
    const members = this.membersByClass.get(className);
    if (!members && className) this.unknownClasses.add(className);
    return mergeValues(isRecord(inherited) ? inherited : this.toRecord(members ?? [], depth + 1), value ?? {});
  }
}
