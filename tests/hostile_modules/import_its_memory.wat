;; Ends in: unknown_import
;; As a build with threads does.
(module
  (import "env" "memory" (memory 1))
  (export "memory" (memory 0))
  (func (export "_start")
    nop))
