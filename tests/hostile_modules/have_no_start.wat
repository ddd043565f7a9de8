;; Ends in: not_a_command
;; A library.
(module
  (memory (export "memory") 1))
