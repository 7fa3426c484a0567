import { Component, type ReactNode } from 'react';

/** An error boundary for lazily loaded `children`. It renders nothing after they throw. */
export class LazyBoundary extends Component<{ onError(): void; children: ReactNode }, { hasFailed: boolean }> {
  override state = { hasFailed: false };

  static getDerivedStateFromError() {
    return { hasFailed: true };
  }

  override componentDidCatch(): void {
    this.props.onError();
  }

  override render(): ReactNode {
    return this.state.hasFailed ? null : this.props.children;
  }
}
