import { useEffect, useRef, useState, type FormEvent, type ReactNode } from 'react';
import './prediction.css';

/** Asks for the reader's prediction, and reveals `answer` only after it is submitted. */
export function Prediction({ question, answer }: { question: ReactNode; answer: ReactNode }) {
  const [prediction, setPrediction] = useState('');
  const [isAnswered, setAnswered] = useState(false);
  const answerRef = useRef<HTMLDivElement>(null);

  // Unmounting the form loses the focus.
  useEffect(() => {
    if (isAnswered) answerRef.current?.focus();
  }, [isAnswered]);

  function handleSubmit(event: FormEvent): void {
    event.preventDefault();
    if (prediction.trim()) setAnswered(true);
  }

  return (
    <div className="prediction stack">
      <div>
        <strong>Try:</strong> {question}
      </div>
      {isAnswered ? (
        <div className="stack" ref={answerRef} tabIndex={-1}>
          <p className="faint">You predicted: {prediction}</p>
          <div>
            <strong>Answer:</strong> {answer}
          </div>
        </div>
      ) : (
        <form className="group" onSubmit={handleSubmit}>
          <input
            aria-label="Your prediction"
            placeholder="I predict…"
            autoComplete="off"
            required
            value={prediction}
            onChange={(event) => setPrediction(event.target.value)}
          />
          <button className="button">Show answer</button>
        </form>
      )}
    </div>
  );
}
