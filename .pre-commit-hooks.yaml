- id: javagist-check
  name: javagist check
  description: Fails when a Java method or constructor has no doc comment.
  entry: javagist check
  args: [--fail-under=100]
  language: python
  types: [java]
  require_serial: true
