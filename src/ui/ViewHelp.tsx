const HELP = {
  edit: {
    heading: 'Draw a scene',
    steps: [
      'Pick a tool, then draw bodies or paint tiles. New scene starts from an empty room.',
      'Choose a body to set its kind, its velocity and what controls it.',
      'Press Run it to see the scene in every viewport.',
    ],
  },
  code: {
    heading: 'Test your own code',
    steps: [
      'Edit the template, or paste a broad phase or a movement function over it.',
      'Press Check. A failure is shrunk to a small case, which you can open as a scene.',
      'Show it in a viewport, beside the built-in algorithms.',
    ],
  },
};

/** The steps of the task that a view is for. */
export function ViewHelp({ view }: { view: keyof typeof HELP }) {
  const { heading, steps } = HELP[view];
  return (
    <section className="view-help stack" aria-labelledby="view-help-heading">
      <h2 id="view-help-heading">{heading}</h2>
      <ol>
        {steps.map((step) => (
          <li key={step}>{step}</li>
        ))}
      </ol>
    </section>
  );
}
