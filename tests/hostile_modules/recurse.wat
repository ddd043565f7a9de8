;; Ends in: stack_overflow
;; Calls without end.
(module
  (memory (export "memory") 1)
  (func $down (export "_start") (call $down)))
