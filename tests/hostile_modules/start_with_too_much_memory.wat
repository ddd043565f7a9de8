;; Ends in: out_of_memory
;; One page more than 64 MiB.
(module
  (memory (export "memory") 1025)
  (func (export "_start")
    nop))
