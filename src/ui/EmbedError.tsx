import { TriangleAlert } from 'lucide-react';

/** Replaces the lab in an embed whose scene could not be opened, so that no other scene is mistaken for it. */
export function EmbedError({ message }: { message: string }) {
  return (
    <main className="embed-error">
      <div className="notice row" role="alert">
        <TriangleAlert aria-hidden />
        <p className="grow">{message}</p>
      </div>
    </main>
  );
}
