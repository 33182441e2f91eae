/* The code that `opgate check` runs, written by tools/hot_code.py. */
SECTIONS { .text.check : {
*_exit.o(.text*) *_popcountsi2.o(.text*) *brk.o(.text*) *bsd-_setjmp.o(.text*) *btowc.o(.text*)
*cleanup_compat.o(.text*) *close_nocancel.o(.text*) *crt1.o(.text*) *crtbeginT.o(.text*) *ctype-info.o(.text*)
*ctype.o(.text*) *cxa_atexit.o(.text*) *dl-debug.o(.text*) *dl-early_allocate.o(.text*) *dl-find_object.o(.text*)
*dl-load.o(.text*) *dl-origin.o(.text*) *dl-profstub.o(.text*) *dl-reloc.o(.text*) *dl-support.o(.text*)
*dl-tls.o(.text*) *dl-tls_init_tp.o(.text*) *dl-tunables.o(.text*) *e_exp.o(.text*) *e_expf.o(.text*) *e_log.o(.text*)
*e_log2f.o(.text*) *e_logf.o(.text*) *e_pow.o(.text*) *elision-conf.o(.text*) *exit.o(.text*) *fcntl64.o(.text*)
*fcntl_nocancel.o(.text*) *filedoalloc.o(.text*) *fileno.o(.text*) *fileops.o(.text*) *fstat64.o(.text*)
*fstatat64.o(.text*) *gconv_simple.o(.text*) *genops.o(.text*) *getenv.o(.text*) *getrandom.o(.text*)
*getrlimit64.o(.text*) *init-first.o(.text*) *init-misc.o(.text*) *iofclose.o(.text*) *iofdopen.o(.text*)
*iofflush.o(.text*) *iofwrite.o(.text*) *isatty.o(.text*) *libc-cleanup.o(.text*) *libc-start.o(.text*)
*libc-tls.o(.text*) *libc_early_init.o(.text*) *libc_sigaction.o(.text*) *lseek64.o(.text*) *malloc.o(.text*)
*memchr-[ae]v[xe]*(.text*) *memchr.o(.text*) *memcmp-[ae]v[xe]*(.text*) *memcmp.o(.text*) *memcpy.o(.text*)
*memmove-[ae]v[xe]*(.text*) *memmove.o(.text*) *mempcpy.o(.text*) *memset-[ae]v[xe]*(.text*) *memset.o(.text*)
*mmap64.o(.text*) *mprotect.o(.text*) *munmap.o(.text*) *newlocale.o(.text*) *open64.o(.text*)
*pthread_mutex_conf.o(.text*) *pthread_once.o(.text*) *rawmemchr.o(.text*) *s_ceil.o(.text*) *s_expm1.o(.text*)
*s_nearbyint.o(.text*) *s_sin.o(.text*) *sbrk.o(.text*) *setjmp.o(.text*) *sigaction.o(.text*) *sigjmp.o(.text*)
*signal.o(.text*) *stpcpy.o(.text*) *stpncpy.o(.text*) *strcasecmp.o(.text*) *strcasecmp_l.o(.text*)
*strchr-[ae]v[xe]*(.text*) *strchr.o(.text*) *strchrnul.o(.text*) *strcmp-[ae]v[xe]*(.text*) *strcmp.o(.text*)
*strcpy.o(.text*) *strcspn-sse4.o(.text*) *strcspn.o(.text*) *strdup.o(.text*) *strlen-[ae]v[xe]*(.text*)
*strlen.o(.text*) *strncase.o(.text*) *strncase_l.o(.text*) *strncmp-[ae]v[xe]*(.text*) *strncmp.o(.text*)
*strncpy.o(.text*) *strnlen.o(.text*) *strpbrk.o(.text*) *strrchr-[ae]v[xe]*(.text*) *strrchr.o(.text*)
*strsep.o(.text*) *strspn.o(.text*) *strstr.o(.text*) *tcgetattr.o(.text*) *unwind-c.o(.text*) *uselocale.o(.text*)
*wcschr.o(.text*) *wcscmp.o(.text*) *wcslen.o(.text*) *wcsnlen.o(.text*) *wctob.o(.text*) *wctype_l.o(.text*)
*wmemchr.o(.text*) *wmemset.o(.text*) *write.o(.text*) *( .text._G* .text._ZN11flatbuffers5* .text._ZN11flatbuffers8*
.text._ZN12_GLOBAL__N_113* .text._ZN3CLI13T* .text._ZN3CLI5RangeC2Id* .text._ZN3CLI5RangeD* .text._ZN3CLI6detail13I*
.text._ZN3CLI6detail21* .text._ZN3CLI6detail24* .text._ZN3CLI6detail26* .text._ZN3CLI9ValidatorC2EN*
.text._ZN3fmt2v96detail10t* .text._ZN3fmt2v96detail10v* .text._ZN3fmt2v96detail12f* .text._ZN3fmt2v96detail14di*
.text._ZN3fmt2v96detail14do_write_floatINS0_8appenderENS1_1*
.text._ZN3fmt2v96detail15parse_precisionIcRNS1_13specs_checkerINS1_1*
.text._ZN3fmt2v96detail16get_dynamic_specINS1_17precision_checkerENS0_16basic_format_argINS0_20basic_format_contextIN*
.text._ZN3fmt2v96detail17copy_str_noinlineIcPK* .text._ZN3fmt2v96detail23parse_r*
.text._ZN3fmt2v96detail5writeIcNS0_8appenderEEET0_S4_P* .text._ZN3fmt2v96detail5writeIcNS0_8appenderEdLi0EEET0_S4_T1_N*
.text._ZN3fmt2v96detail5writeIcNS0_8appenderEx* .text._ZN3fmt2v96detail5writeIcNS0_8appenderEy*
.text._ZN3fmt2v96detail6bu* .text._ZN3fmt2v97* .text._ZN6opgate10h* .text._ZN6opgate10load_modelER* .text._ZN6opgate10r*
.text._ZN6opgate11GraphEditor4* .text._ZN6opgate11GraphEditor6res* .text._ZN6opgate11GraphEditorD* .text._ZN6opgate11c*
.text._ZN6opgate11f* .text._ZN6opgate11i* .text._ZN6opgate11render_t* .text._ZN6opgate11s* .text._ZN6opgate12G*
.text._ZN6opgate12_GLOBAL__N_112b* .text._ZN6opgate12_GLOBAL__N_13* .text._ZN6opgate12_GLOBAL__N_14*
.text._ZN6opgate12_GLOBAL__N_18* .text._ZN6opgate12co* .text._ZN6opgate13f* .text._ZN6opgate14cho*
.text._ZN6opgate14req* .text._ZN6opgate14s* .text._ZN6opgate20* .text._ZN6opgate2io8platform12o*
.text._ZN6opgate2io8platform13* .text._ZN6opgate2io8platform15* .text._ZN6opgate2io8platform3*
.text._ZN6opgate2io8platform5* .text._ZN6opgate3cli12_GLOBAL__N_113* .text._ZN6opgate3cli12w* .text._ZN6opgate3cli13c*
.text._ZN6opgate3cli14C* .text._ZN6opgate3cli5* .text._ZN6opgate5G* .text._ZN6opgate5rules4vela12N*
.text._ZN6opgate5rules4vela13C* .text._ZN6opgate5rules4vela13O* .text._ZN6opgate5rules4vela6detail13f*
.text._ZN6opgate5rules4vela6detail18* .text._ZN6opgate5rules4vela6detail20f* .text._ZN6opgate5rules4vela6detail9p*
.text._ZN6opgate5rules6detail11b* .text._ZN6opgate5rules6detail11d* .text._ZN6opgate5rules6detail12*
.text._ZN6opgate5rules6detail7* .text._ZN6opgate6Re* .text._ZN6opgate6S* .text._ZN6opgate6TensorC*
.text._ZN6opgate6advice10a* .text._ZN6opgate6detail10MappedFileC* .text._ZN6opgate6detail10check_nodeIZNS0_16*
.text._ZN6opgate6detail10f* .text._ZN6opgate6detail11r* .text._ZN6opgate6detail11t*
.text._ZN6opgate6detail12Dependencies4* .text._ZN6opgate6detail12count_passedINS_14EthosU55Vela52ELNS_6OpTypeE3*
.text._ZN6opgate6detail12f* .text._ZN6opgate6detail13Neighbourhood1* .text._ZN6opgate6detail13Neighbourhood8*
.text._ZN6opgate6detail13Neighbourhood9* .text._ZN6opgate6detail13NeighbourhoodC* .text._ZN6opgate6detail13m*
.text._ZN6opgate6detail14PlacedSubgraphC* .text._ZN6opgate6detail14t* .text._ZN6opgate6detail15escape_t*
.text._ZN6opgate6detail15for_each_tensorIZNS* .text._ZN6opgate6detail15for_each_tensorIZZ*
.text._ZN6opgate6detail15require_a* .text._ZN6opgate6detail16SubgraphVerdicts5*
.text._ZN6opgate6detail16SubgraphVerdicts9* .text._ZN6opgate6detail16SubgraphVerdictsC* .text._ZN6opgate6detail16c*
.text._ZN6opgate6detail16m* .text._ZN6opgate6detail18u5* .text._ZN6opgate6detail19* .text._ZN6opgate6detail22*
.text._ZN6opgate6detail5Arena4copyIi* .text._ZN6opgate6detail5p* .text._ZN6opgate6detail6ErasedIXtlNS_5rules10S*
.text._ZN6opgate6detail6ErasedIXtlNS_5rules11Sta*
.text._ZN6opgate6detail6ErasedIXtlNS_5rules14InputZeroPointEtlNS2_6detail14ZeroPointLimitEtlNS_7EnumSetINS_8DataTypeELm64EEEtlSt5arrayImLm1EEtlA1_mLm5*
.text._ZN6opgate6detail6ErasedIXtlNS_5rules15FeatureMapTypesEtlNS_7EnumSetINS_8DataTypeELm64EEEtlSt5arrayImLm1EEtlA1_mLm29*
.text._ZN6opgate6detail6ErasedIXtlNS_5rules15OutputZeroPointEtlNS2_6detail14ZeroPointLimitEtlNS_7EnumSetINS_8DataTypeELm64EEEtlSt5arrayImLm1EEtlA1_mLm5*
.text._ZN6opgate6detail6ErasedIXtlNS_5rules16N* .text._ZN6opgate6detail6ErasedIXtlNS_5rules17U*
.text._ZN6opgate6detail6ErasedIXtlNS_5rules21FusedActivationOutputEtlNS_7EnumSetINS_8DataTypeELm64EEEtlSt5arrayImLm1EEtlA1_mLm2*
.text._ZN6opgate6detail6ErasedIXtlNS_5rules8semantic11T* .text._ZN6opgate6detail6ErasedIXtlNS_5rules8semantic12*
.text._ZN6opgate6detail6ErasedIXtlNS_5rules8semantic15I* .text._ZN6opgate6detail6ErasedIXtlNS_5rules8semantic8*
.text._ZN6opgate6detail6ErasedIXtlNS_5rules8semantic9B* .text._ZN6opgate6detail6ErasedIXtlNS_5rules9P*
.text._ZN6opgate6detail6ErasedIXtlNS_5rules9QuantizedEtlNS_7EnumSetINS_8DataTypeELm64EEEtlSt5arrayImLm1EEtlA1_mLm2*
.text._ZN6opgate6detail6causes11* .text._ZN6opgate6detail6causes16* .text._ZN6opgate6detail6causes4*
.text._ZN6opgate6detail6causes6Sorter13sort_s* .text._ZN6opgate6detail6r* .text._ZN6opgate6detail6shapes16*
.text._ZN6opgate6detail6shapes7c* .text._ZN6opgate6detail6tflite10* .text._ZN6opgate6detail6tflite13*
.text._ZN6opgate6detail6tflite16* .text._ZN6opgate6detail6tflite18with_options_tableIZNS1*
.text._ZN6opgate6detail6tflite2* .text._ZN6opgate6detail6tflite6* .text._ZN6opgate6detail6tflite8c*
.text._ZN6opgate6detail6tflite8entry_ofIN11flatbuffers6VectorINS3_6OffsetINS1_1*
.text._ZN6opgate6detail6tflite8entry_ofIN11flatbuffers6VectorINS3_6OffsetINS1_6B* .text._ZN6opgate6detail6tflite8v*
.text._ZN6opgate6detail7T* .text._ZN6opgate6detail8a* .text._ZN6opgate6detail8v* .text._ZN6opgate6detail9V*
.text._ZN6opgate6detail9p* .text._ZN6opgate6detail9reporting10T* .text._ZN6opgate6detail9reporting10e*
.text._ZN6opgate6detail9reporting10s* .text._ZN6opgate6detail9reporting12a* .text._ZN6opgate6detail9reporting12f*
.text._ZN6opgate6detail9reporting12h* .text._ZN6opgate6detail9reporting13fin* .text._ZN6opgate6detail9reporting13i*
.text._ZN6opgate6detail9reporting14d* .text._ZN6opgate6detail9reporting16a* .text._ZN6opgate6detail9reporting16un*
.text._ZN6opgate6detail9reporting17a* .text._ZN6opgate6detail9reporting17for_each_operatorIZNS1_15*
.text._ZN6opgate6detail9reporting19* .text._ZN6opgate6detail9reporting20a* .text._ZN6opgate6detail9reporting20d*
.text._ZN6opgate6detail9reporting6a* .text._ZN6opgate6detail9reporting6t* .text._ZN6opgate6detail9reporting7p*
.text._ZN6opgate6detail9reporting7su* .text._ZN6opgate6detail9reporting8Terminal11p*
.text._ZN6opgate6detail9reporting8Terminal11write_l* .text._ZN6opgate6detail9reporting8Terminal3*
.text._ZN6opgate6detail9reporting8describeB5cxx11ERKNS_1* .text._ZN6opgate6detail9rewriting7T*
.text._ZN6opgate6passes11d* .text._ZN6opgate6passes12fo* .text._ZN6opgate6passes13* .text._ZN6opgate6passes16*
.text._ZN6opgate6r* .text._ZN6opgate6s* .text._ZN6opgate7EnumSetINS_6OpTypeELm384EEC1Ev* .text._ZN6opgate7cou*
.text._ZN6opgate8O* .text._ZN6opgate8SubgraphD* .text._ZN6opgateeqERKNS_5*
.text._ZN9__gnu_cxx18stdio_sync_filebufIcSt11char_traitsIcEE4*
.text._ZN9__gnu_cxx18stdio_sync_filebufIwSt11char_traitsIwEE4* .text._ZNK10__cxxabiv120__si_class_type_info12*
.text._ZNK10__cxxabiv121__vmi_class_type_info12* .text._ZNK11flatbuffers5Table11VerifyFieldIh*
.text._ZNK11flatbuffers5Table11VerifyFieldIi* .text._ZNK11flatbuffers5Table12* .text._ZNK11flatbuffers5Table8GetFieldIh*
.text._ZNK11flatbuffers5Table8GetFieldIi* .text._ZNK11flatbuffers8* .text._ZNK3fmt2v96detail14digit_groupingIcE1*
.text._ZNK6opgate10TensorView1* .text._ZNK6opgate10TensorView7* .text._ZNK6opgate10TensorView8*
.text._ZNK6opgate11GraphEditor4* .text._ZNK6opgate11GraphEditor5* .text._ZNK6opgate12Quantization1*
.text._ZNK6opgate12Quantization5* .text._ZNK6opgate13* .text._ZNK6opgate5S* .text._ZNK6opgate5rules11S*
.text._ZNK6opgate5rules15* .text._ZNK6opgate5rules16N* .text._ZNK6opgate5rules9Q* .text._ZNK6opgate6OpView4d*
.text._ZNK6opgate6OpView4f* .text._ZNK6opgate6OpView6* .text._ZNK6opgate6OpView8* .text._ZNK6opgate6Target9*
.text._ZNK6opgate6Values5* .text._ZNK6opgate6detail6tflite12* .text._ZNK6opgate6detail6tflite5*
.text._ZNK6opgate6detail6tflite6* .text._ZNK6opgate6detail6tflite8* .text._ZNK6opgate6detail9V* .text._ZNK6opgate8O*
.text._ZNKSt13_B* .text._ZNKSt17basic_string_viewIcSt11char_traitsIcEE1*
.text._ZNKSt17basic_string_viewIcSt11char_traitsIcEE6* .text._ZNKSt5ctypeIwE19* .text._ZNKSt6locale2*
.text._ZNKSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE7compareEPKc .text._ZNKSt8_Rb_treeIm* .text._ZNO6opgate1*
.text._ZNO6opgate6detail6t* .text._ZNSo5f* .text._ZNSo6sentryC* .text._ZNSt10moneypunctIcLb0EE2*
.text._ZNSt10moneypunctIcLb1EE2* .text._ZNSt10moneypunctIwLb0EE2* .text._ZNSt10moneypunctIwLb1EE2*
.text._ZNSt10unique_ptrINSt3* .text._ZNSt11_Deque_baseIN6opgate5* .text._ZNSt11_Deque_baseISt6*
.text._ZNSt11__timepunctIcE2* .text._ZNSt11__timepunctIcEC* .text._ZNSt11__timepunctIwE2* .text._ZNSt11__timepunctIwEC*
.text._ZNSt12_Vector_baseIN6opgate10* .text._ZNSt12_Vector_baseIN6opgate7N* .text._ZNSt12_Vector_baseISt1*
.text._ZNSt12_Vector_baseIi* .text._ZNSt12_Vector_baseIm* .text._ZNSt13_B*
.text._ZNSt13basic_ostreamIwSt11char_traitsIwEE5* .text._ZNSt13basic_ostreamIwSt11char_traitsIwEE6sentryC*
.text._ZNSt14_* .text._ZNSt16_Sp_counted_baseILN9__gnu_cxx12_Lock_policyE2EE1*
.text._ZNSt17_Function_handlerIFNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEERS5_EN3CLI9Validator5func_MUlS6_E_EE1*
.text._ZNSt17_Function_handlerIFNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEERS5_EZN3CLI13TypeValidatorIdEC4ERKS5_EUlS6_E_E1*
.text._ZNSt17_Function_handlerIFNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEERS5_EZN3CLI5RangeC4IdEET_SB_RKS5_EUlS6_E_E1*
.text._ZNSt17_Function_handlerIFNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEERS5_EZN3CLI6detail13IPV4ValidatorC4EvEUlS6_E_E1*
.text._ZNSt17_Function_handlerIFNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEERS5_EZN3CLI6detail21ExistingFileValidatorC4EvEUlS6_E_E1*
.text._ZNSt17_Function_handlerIFNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEERS5_EZN3CLI6detail21ExistingPathValidatorC4EvEUlS6_E_E1*
.text._ZNSt17_Function_handlerIFNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEERS5_EZN3CLI6detail24NonexistentPathValidatorC4EvEUlS6_E_E1*
.text._ZNSt17_Function_handlerIFNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEERS5_EZN3CLI6detail26ExistingDirectoryValidatorC4EvEUlS6_E_E1*
.text._ZNSt17_Function_handlerIFNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEEvEZN3CLI9ValidatorC4ES5_EUlvE_E1*
.text._ZNSt23_Sp_counted_ptr_inplaceIKN6opgate6detail10MappedFileESaIvELN9__gnu_cxx12_Lock_policyE2EE10*
.text._ZNSt3pmr12_GLOBAL__N_112newdel_res_t1* .text._ZNSt3pmr12_GLOBAL__N_113* .text._ZNSt3pmr15* .text._ZNSt3pmr20*
.text._ZNSt3pmr25monotonic_buffer_resource11* .text._ZNSt3pmr25monotonic_buffer_resource13_*
.text._ZNSt3pmr25monotonic_buffer_resource18* .text._ZNSt3pmr25monotonic_buffer_resourceD* .text._ZNSt5arrayIN6opgate1*
.text._ZNSt5ctypeIcEC* .text._ZNSt5ctypeIwE1* .text._ZNSt5ctypeIwEC* .text._ZNSt5dequeIN6opgate5GraphESaIS1_EE12*
.text._ZNSt5dequeIN6opgate5GraphESaIS1_EE19* .text._ZNSt5dequeISt6vectorISt4byteSaIS1_EESaIS3_EE19* .text._ZNSt6locale1*
.text._ZNSt6locale5_Impl13* .text._ZNSt6locale5_Impl16_M_install_f* .text._ZNSt6locale5_ImplC*
.text._ZNSt6locale5facet13* .text._ZNSt6locale5facet15* .text._ZNSt6locale5facet18* .text._ZNSt6localeC2EP*
.text._ZNSt6localeC2Ev* .text._ZNSt6localeD* .text._ZNSt6localea* .text._ZNSt6vectorIN6opgate10T*
.text._ZNSt6vectorIN6opgate6Rep* .text._ZNSt6vectorIN6opgate6TargetESaIS1_EE17_M_realloc_insertIJR*
.text._ZNSt6vectorIN6opgate6detail8U* .text._ZNSt6vectorIN6opgate6detail9reporting4LineESaIS3_EE1*
.text._ZNSt6vectorIN6opgate6detail9reporting4LineESaIS3_EED*
.text._ZNSt6vectorIN6opgate6detail9reporting5EntryESaIS3_EED*
.text._ZNSt6vectorIN6opgate6detail9reporting5TableESaIS3_EED* .text._ZNSt6vectorIN6opgate9Pa*
.text._ZNSt6vectorINSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEESaIS5_EE13_M_assign_auxIN9__gnu_cxx17__normal_iteratorIPK*
.text._ZNSt6vectorINSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEESaIS5_EEC2ER*
.text._ZNSt6vectorINSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEESaIS5_EEC2I*
.text._ZNSt6vectorINSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEESaIS5_EED* .text._ZNSt6vectorIS_IN6opgate7*
.text._ZNSt6vectorIS_IlSaIlEESaIS1_EE17_M_r* .text._ZNSt6vectorIbSaIbEEC* .text._ZNSt6vectorImSaImEE9*
.text._ZNSt7__cxx1110moneypunctIcLb0EE2* .text._ZNSt7__cxx1110moneypunctIcLb1EE2*
.text._ZNSt7__cxx1110moneypunctIwLb0EE2* .text._ZNSt7__cxx1110moneypunctIwLb1EE2*
.text._ZNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE10_M_d*
.text._ZNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE6appendEPKcm*
.text._ZNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE9_M_m*
.text._ZNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE9p*
.text._ZNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEC1ER*
.text._ZNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEC1I*
.text._ZNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEC2EO*
.text._ZNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEC2EPKcmRKS3_.*
.text._ZNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEC2I* .text._ZNSt7__cxx118messagesIcEC*
.text._ZNSt7__cxx118messagesIwEC* .text._ZNSt7__cxx118numpunctIcE2* .text._ZNSt7__cxx118numpunctIwE2*
.text._ZNSt7codecvtIcc11__mbstate_tEC* .text._ZNSt7codecvtIwc11__mbstate_tEC*
.text._ZNSt8_Rb_treeIN6opgate7NodeRefESt4pairIKS1_NS0_11FixForecast4MendEESt10_Select1stIS6_ESt4lessIS1_ESaIS6_EE8*
.text._ZNSt8_Rb_treeIN6opgate7NodeRefESt4pairIKS1_NS0_6ExtentEESt10_Select1stIS5_ESt4lessIS1_ESaIS5_EE8*
.text._ZNSt8_Rb_treeIN6opgate7NodeRefESt4pairIKS1_NSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEEESt10_Select1stISA_ESt4lessIS1_ESaISA_EE8_M_eraseEPSt13_Rb_tree_nodeISA_E
.text._ZNSt8_Rb_treeIPKN6opgate8SubgraphESt4pairIKS3_St6vectorIbSaIbEEESt10_Select1stIS9_ESt4lessIS3_ESaIS9_EE8*
.text._ZNSt8_Rb_treeISt4pairISt17basic_string_viewIcSt11char_traitsIcEES4_ES0_IKS5_St6vectorIN6opgate7NodeRefESaIS9_EEESt10_Select1stISC_ESt4lessIS5_ESaISC_EE8*
.text._ZNSt8_Rb_treeISt5tupleIJN6opgate9CauseKindENS1_6OpTypeESt6vectorISt17basic_string_viewIcSt11char_traitsIcEESaIS8_EEEESt4pairIKSB_mESt10_Select1stISE_ESt4lessISB_ESaISE_EE8*
.text._ZNSt8ios_base4* .text._ZNSt8ios_base7_* .text._ZNSt8ios_baseC* .text._ZNSt8messagesIcEC*
.text._ZNSt8messagesIwEC* .text._ZNSt8numpunctIcE2* .text._ZNSt8numpunctIwE2*
.text._ZNSt9basic_iosIcSt11char_traitsIcEE15* .text._ZNSt9basic_iosIcSt11char_traitsIcEE4*
.text._ZNSt9basic_iosIwSt11char_traitsIwEE15* .text._ZNSt9basic_iosIwSt11char_traitsIwEE4* .text._ZSt13s* .text._ZSt18u*
.text._ZSt9has_facetISt5* .text._ZSt9has_facetISt7n* .text._ZSt9use_facetISt5* .text._ZSt9use_facetISt7n*
.text._ZZN3fmt2v96detail10* .text._ZZN6opgate20* .text._ZZN6opgate6detail12D* .text._ZZN6opgate6detail13*
.text._ZZN6opgate6detail9reporting12f* .text._ZZN6opgate6detail9reporting17* .text._Zdl* .text._Znwm .text._ZnwmS*
.text.__cxa_get_globals .text.__cxa_guard_ac* .text.__cxa_guard_r* .text.__d* .text.m* .text.s*
.text.unlikely._ZN6opgate5rules1* .text.unlikely._ZN6opgate5rules6detail7find_inIZNKS0_4vela10*
.text.unlikely._ZN6opgate5rules6detail7find_inIZNKS0_4vela14N*
.text.unlikely._ZN6opgate5rules6detail7find_inIZNKS0_4vela17*
.text.unlikely._ZN6opgate6detail6ErasedIXtlNS_5rules4vela10*
.text.unlikely._ZN6opgate6detail6ErasedIXtlNS_5rules4vela11P*
.text.unlikely._ZN6opgate6detail6ErasedIXtlNS_5rules4vela12BiasSurvivesELi40*
.text.unlikely._ZN6opgate6detail6ErasedIXtlNS_5rules4vela12F*
.text.unlikely._ZN6opgate6detail6ErasedIXtlNS_5rules4vela12NoM*
.text.unlikely._ZN6opgate6detail6ErasedIXtlNS_5rules4vela12P*
.text.unlikely._ZN6opgate6detail6ErasedIXtlNS_5rules4vela13B*
.text.unlikely._ZN6opgate6detail6ErasedIXtlNS_5rules4vela13C*
.text.unlikely._ZN6opgate6detail6ErasedIXtlNS_5rules4vela13F*
.text.unlikely._ZN6opgate6detail6ErasedIXtlNS_5rules4vela13G*
.text.unlikely._ZN6opgate6detail6ErasedIXtlNS_5rules4vela13O*
.text.unlikely._ZN6opgate6detail6ErasedIXtlNS_5rules4vela14D*
.text.unlikely._ZN6opgate6detail6ErasedIXtlNS_5rules4vela14N*
.text.unlikely._ZN6opgate6detail6ErasedIXtlNS_5rules4vela15D*
.text.unlikely._ZN6opgate6detail6ErasedIXtlNS_5rules4vela15Kn*
.text.unlikely._ZN6opgate6detail6ErasedIXtlNS_5rules4vela15W*
.text.unlikely._ZN6opgate6detail6ErasedIXtlNS_5rules4vela16A*
.text.unlikely._ZN6opgate6detail6ErasedIXtlNS_5rules4vela16C*
.text.unlikely._ZN6opgate6detail6ErasedIXtlNS_5rules4vela16S*
.text.unlikely._ZN6opgate6detail6ErasedIXtlNS_5rules4vela17I*
.text.unlikely._ZN6opgate6detail6ErasedIXtlNS_5rules4vela17O*
.text.unlikely._ZN6opgate6detail6ErasedIXtlNS_5rules4vela17Rea*
.text.unlikely._ZN6opgate6detail6ErasedIXtlNS_5rules4vela17Sc*
.text.unlikely._ZN6opgate6detail6ErasedIXtlNS_5rules4vela17St*
.text.unlikely._ZN6opgate6detail6ErasedIXtlNS_5rules4vela18S*
.text.unlikely._ZN6opgate6detail6ErasedIXtlNS_5rules4vela19Pad*
.text.unlikely._ZN6opgate6detail6ErasedIXtlNS_5rules4vela19U* .text.unlikely._ZN6opgate6detail6ErasedIXtlNS_5rules8s*
.text.unlikely._ZNK6opgate5rules4vela11* .text.unlikely._ZNK6opgate5rules4vela15W*
.text.unlikely._ZNK6opgate5rules4vela16S* .text.unlikely._ZNK6opgate5rules4vela18* )
*(
.text._ZN3fmt2v96detail5valueINS0_20basic_format_contextINS0_8appenderEcEEE17format_custom_argINS0_9join_viewIN9__gnu_cxx17__normal_iteratorIPN*
.text._ZN3fmt2v96detail5writeIcNS0_8appenderEEET0_S4_NS0_17basic_string_viewINS0_13type_identityIT_E4typeEEERKNS0_18basic_format_specsIS7_EENS1_10locale_refE.*
.text._ZN3fmt2v96detail5writeIcNS0_8appenderEi*
.text._ZN3fmt2v96detail5writeIcSt20back_insert_iteratorINSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEEEEET0_SB_NS0_17basic_string_viewIN*
.text._ZN3fmt2v99formatterIN* .text._ZN6opgate11GraphEditor10* .text._ZN6opgate11GraphEditor5e*
.text._ZN6opgate11GraphEditor6* .text._ZN6opgate11GraphEditor8* .text._ZN6opgate11GraphEditorC* .text._ZN6opgate13u*
.text._ZN6opgate17f* .text._ZN6opgate4DimsC2ER* .text._ZN6opgate4nameENS_6*
.text._ZN6opgate5rules4vela17StoredShapesAgree11* .text._ZN6opgate5rules4vela6detail11*
.text._ZN6opgate5rules4vela6detail9i* .text._ZN6opgate5rules6detail13r* .text._ZN6opgate6ChangeC2EO*
.text._ZN6opgate6ChangeD* .text._ZN6opgate6TensorD* .text._ZN6opgate6detail10j*
.text._ZN6opgate6detail10substituteIZNS0*
.text._ZN6opgate6detail10substituteIZNS_9to_stringIZNS0_9reporting15describe_reasonERKNS_6ReportEN*
.text._ZN6opgate6detail11s* .text._ZN6opgate6detail12DependenciesC*
.text._ZN6opgate6detail12count_passedINS_14EthosU55Vela52* .text._ZN6opgate6detail13c* .text._ZN6opgate6detail15fo*
.text._ZN6opgate6detail18u85_r* .text._ZN6opgate6detail24u* .text._ZN6opgate6detail6ErasedIXtlNS_14*
.text._ZN6opgate6detail6ErasedIXtlNS_5rules10BiasAtMostELl1* .text._ZN6opgate6detail6ErasedIXtlNS_5rules10BiasV*
.text._ZN6opgate6detail6ErasedIXtlNS_5rules10M* .text._ZN6opgate6detail6ErasedIXtlNS_5rules11W*
.text._ZN6opgate6detail6ErasedIXtlNS_5rules12Co* .text._ZN6opgate6detail6ErasedIXtlNS_5rules12W*
.text._ZN6opgate6detail6ErasedIXtlNS_5rules14InputZeroPointEtlNS2_6detail14ZeroPointLimitEtlNS_7EnumSetINS_8DataTypeELm64EEEtlSt5arrayImLm1EEtlA1_mLm1*
.text._ZN6opgate6detail6ErasedIXtlNS_5rules14InputZeroPointEtlNS2_6detail14ZeroPointLimitEtlNS_7EnumSetINS_8DataTypeELm64EEEtlSt5arrayImLm1EEtlA1_mLm2048EEEEtlNS_5RangeELl0ELl2*
.text._ZN6opgate6detail6ErasedIXtlNS_5rules14InputZeroPointEtlNS2_6detail14ZeroPointLimitEtlNS_7EnumSetINS_8DataTypeELm64EEEtlSt5arrayImLm1EEtlA1_mLm34*
.text._ZN6opgate6detail6ErasedIXtlNS_5rules15FeatureMapTypesEtlNS_7EnumSetINS_8DataTypeELm64EEEtlSt5arrayImLm1EEtlA1_mLm24*
.text._ZN6opgate6detail6ErasedIXtlNS_5rules15FeatureMapTypesEtlNS_7EnumSetINS_8DataTypeELm64EEEtlSt5arrayImLm1EEtlA1_mLm36*
.text._ZN6opgate6detail6ErasedIXtlNS_5rules15OutputZeroPointEtlNS2_6detail14ZeroPointLimitEtlNS_7EnumSetINS_8DataTypeELm64EEEtlSt5arrayImLm1EEtlA1_mLm1*
.text._ZN6opgate6detail6ErasedIXtlNS_5rules15OutputZeroPointEtlNS2_6detail14ZeroPointLimitEtlNS_7EnumSetINS_8DataTypeELm64EEEtlSt5arrayImLm1EEtlA1_mLm2048EEEEtlNS_5RangeELl0ELl2*
.text._ZN6opgate6detail6ErasedIXtlNS_5rules16M* .text._ZN6opgate6detail6ErasedIXtlNS_5rules18C*
.text._ZN6opgate6detail6ErasedIXtlNS_5rules5micro14D* .text._ZN6opgate6detail6ErasedIXtlNS_5rules5micro15*
.text._ZN6opgate6detail6ErasedIXtlNS_5rules5micro7* .text._ZN6opgate6detail6ErasedIXtlNS_5rules8semantic10B*
.text._ZN6opgate6detail6ErasedIXtlNS_5rules8semantic14* .text._ZN6opgate6detail6ErasedIXtlNS_5rules8semantic15*
.text._ZN6opgate6detail6ErasedIXtlNS_5rules8semantic9A* .text._ZN6opgate6detail6ErasedIXtlNS_5rules8semantic9I*
.text._ZN6opgate6detail6ErasedIXtlNS_5rules9BiasT*
.text._ZN6opgate6detail6ErasedIXtlNS_5rules9WeightSumELl8323072EtlNS_7EnumSetINS_8DataTypeELm64EEEtlSt5arrayImLm1EEtlA1_mLm24*
.text._ZN6opgate6detail6causes10DraftCausea* .text._ZN6opgate6detail6causes14* .text._ZN6opgate6detail6causes6Sorter11*
.text._ZN6opgate6detail6causes6Sorter13* .text._ZN6opgate6detail6causes6Sorter3* .text._ZN6opgate6detail6causes6Sorter7*
.text._ZN6opgate6detail6causes9Structure1* .text._ZN6opgate6detail6causes9StructureC* .text._ZN6opgate6detail6shapes12s*
.text._ZN6opgate6detail6shapes15f* .text._ZN6opgate6detail6shapes6red* .text._ZN6opgate6detail6shapes7r*
.text._ZN6opgate6detail8U* .text._ZN6opgate6detail8c* .text._ZN6opgate6detail9reporting10a*
.text._ZN6opgate6detail9reporting11ad* .text._ZN6opgate6detail9reporting11c* .text._ZN6opgate6detail9reporting13d*
.text._ZN6opgate6detail9reporting13o* .text._ZN6opgate6detail9reporting14v* .text._ZN6opgate6detail9reporting15u*
.text._ZN6opgate6detail9reporting16describe_m* .text._ZN6opgate6detail9reporting16describe_s*
.text._ZN6opgate6detail9reporting16u* .text._ZN6opgate6detail9reporting17describe_ob*
.text._ZN6opgate6detail9reporting17describe_op* .text._ZN6opgate6detail9reporting18f*
.text._ZN6opgate6detail9reporting5t* .text._ZN6opgate6detail9reporting7o*
.text._ZN6opgate6detail9reporting7some_ofIZNS1_16describe_membersERKNS_6ReportESt4spanIKNS_7NodeRefELm18446744073709551615EEEUlmE_*
.text._ZN6opgate6detail9reporting8describeB5cxx11EN* .text._ZN6opgate6detail9reporting8describeB5cxx11ERKNS_*
.text._ZN6opgate6detail9reporting9as* .text._ZN6opgate6detail9reporting9o* .text._ZN6opgate6detail9reporting9r*
.text._ZN6opgate6detail9reporting9sh* .text._ZN6opgate6detail9reporting9sig* .text._ZN6opgate6detail9rewriting10d*
.text._ZN6opgate6detail9rewriting10t* .text._ZN6opgate6detail9rewriting11is*
.text._ZN6opgate6detail9rewriting12_GLOBAL__N_110F* .text._ZN6opgate6detail9rewriting12_GLOBAL__N_110n*
.text._ZN6opgate6detail9rewriting12_GLOBAL__N_111tro* .text._ZN6opgate6detail9rewriting12_GLOBAL__N_112d*
.text._ZN6opgate6detail9rewriting12_GLOBAL__N_113i* .text._ZN6opgate6detail9rewriting12_GLOBAL__N_113o*
.text._ZN6opgate6detail9rewriting12_GLOBAL__N_114* .text._ZN6opgate6detail9rewriting12_GLOBAL__N_116*
.text._ZN6opgate6detail9rewriting12b* .text._ZN6opgate6detail9rewriting12i* .text._ZN6opgate6detail9rewriting15*
.text._ZN6opgate6detail9rewriting16m* .text._ZN6opgate6detail9rewriting5D* .text._ZN6opgate6detail9rewriting5Steps1*
.text._ZN6opgate6detail9rewriting5Steps2* .text._ZN6opgate6detail9rewriting5Steps3a*
.text._ZN6opgate6detail9rewriting5Steps4l* .text._ZN6opgate6detail9rewriting5Steps6w*
.text._ZN6opgate6detail9rewriting5Steps7r* .text._ZN6opgate6detail9rewriting5Steps8c*
.text._ZN6opgate6detail9rewriting5StepsC* .text._ZN6opgate6detail9rewriting5a*
.text._ZN6opgate6detail9rewriting6Filter5* .text._ZN6opgate6detail9rewriting6FilterD*
.text._ZN6opgate6detail9rewriting6Fo* .text._ZN6opgate6detail9rewriting6Search10*
.text._ZN6opgate6detail9rewriting6Search14* .text._ZN6opgate6detail9rewriting6Search5*
.text._ZN6opgate6detail9rewriting6Search7* .text._ZN6opgate6detail9rewriting6Search8c*
.text._ZN6opgate6detail9rewriting6Search9CandidateC* .text._ZN6opgate6detail9rewriting6Search9Candidatea*
.text._ZN6opgate6detail9rewriting6SearchC* .text._ZN6opgate6detail9rewriting6e*
.text._ZN6opgate6detail9rewriting7Excerpt10* .text._ZN6opgate6detail9rewriting7Excerpt7*
.text._ZN6opgate6detail9rewriting7ExcerptC* .text._ZN6opgate6detail9rewriting7S* .text._ZN6opgate6detail9rewriting7c*
.text._ZN6opgate6detail9rewriting7p* .text._ZN6opgate6detail9rewriting7storage13p* .text._ZN6opgate6detail9rewriting7wo*
.text._ZN6opgate6detail9rewriting8c* .text._ZN6opgate6detail9rewriting8g* .text._ZN6opgate6detail9rewriting8movement12*
.text._ZN6opgate6detail9rewriting8s* .text._ZN6opgate8S*
.text._ZN6opgate9to_stringIZNS_6detail9reporting15describe_reasonERKNS_6ReportEN* .text._ZN6opgates*
.text._ZNK6opgate10TensorView5* .text._ZNK6opgate10TensorView6* .text._ZNK6opgate5rules18C*
.text._ZNK6opgate5rules4vela11* .text._ZNK6opgate5rules4vela15* .text._ZNK6opgate5rules4vela17* .text._ZNK6opgate6B*
.text._ZNK6opgate6O* .text._ZNK6opgate6Target7* .text._ZNK6opgate6Tensor1* .text._ZNK6opgate6Tensor9*
.text._ZNK6opgate6detail4* .text._ZNK6opgate6detail6causes6* .text._ZNK6opgate6detail6causes9Structure2*
.text._ZNK6opgate6detail6sh* .text._ZNK6opgate6detail6tflite3* .text._ZNK6opgate6detail6tflite4*
.text._ZNK6opgate6detail9reporting12_GLOBAL__N_17Adviser8* .text._ZNK6opgate6detail9reporting12_GLOBAL__N_17Adviser9*
.text._ZNK6opgate6detail9rewriting5D* .text._ZNK6opgate6detail9rewriting5Steps4*
.text._ZNK6opgate6detail9rewriting5Steps6* .text._ZNK6opgate6detail9rewriting5Steps7*
.text._ZNK6opgate6detail9rewriting6Format6* .text._ZNK6opgate6detail9rewriting6S* .text._ZNKSt10_HashtableIiSt4pairIKib*
.text._ZNKSt8_Rb_treeIN6opgate7NodeRefESt4pairIKS1_NS0*
.text._ZNSt11__copy_moveILb1ELb0ESt26random_access_iterator_tagE8__copy_mIPN6opgate6*
.text._ZNSt12_Vector_baseIN6opgate4No* .text._ZNSt12_Vector_baseIPKN6opgate8* .text._ZNSt12_Vector_baseISt4b*
.text._ZNSt12_Vector_baseId* .text._ZNSt12_Vector_baseIl*
.text._ZNSt17_Function_handlerIFbmEZN6opgate6detail9rewriting1*
.text._ZNSt17_Temporary_bufferIN9__gnu_cxx17__normal_iteratorIPN6opgate6detail6*
.text._ZNSt17_Temporary_bufferIN9__gnu_cxx17__normal_iteratorIPN6opgate6detail9*
.text._ZNSt17_Temporary_bufferIN9__gnu_cxx17__normal_iteratorIPS*
.text._ZNSt23_Sp_counted_ptr_inplaceIKN6opgate6detail5ArenaESaIvELN9__gnu_cxx12_Lock_policyE2EE10*
.text._ZNSt6vectorIN6opgate11A* .text._ZNSt6vectorIN6opgate11G* .text._ZNSt6vectorIN6opgate4NodeESaIS1_EE1*
.text._ZNSt6vectorIN6opgate6ReasonESaIS1_EE17_M_realloc_insertIJS* .text._ZNSt6vectorIN6opgate6detail6causes9*
.text._ZNSt6vectorIN6opgate6detail9reporting5E* .text._ZNSt6vectorIN6opgate6detail9rewriting6*
.text._ZNSt6vectorIN6opgate6detail9rewriting7AppliedESaIS3_EE12*
.text._ZNSt6vectorIN6opgate6detail9rewriting7AppliedESaIS3_EED* .text._ZNSt6vectorIN6opgate7NodeRefESaIS1_EE9*
.text._ZNSt6vectorIN6opgate7V* .text._ZNSt6vectorIN6opgate9ViolationESaIS1_EE17_M_realloc_insertIJS*
.text._ZNSt6vectorINSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEESaIS5_EE12emplace_backIJS5_EEERS5_DpOT_.*
.text._ZNSt6vectorINSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEESaIS5_EE7*
.text._ZNSt6vectorINSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEESaIS5_EEC* .text._ZNSt6vectorISt4byteSaIS0_EE13*
.text._ZNSt6vectorISt4byteSaIS0_EE6* .text._ZNSt6vectorISt4pairISt17basic_string_viewIcSt11char_traitsIcEENS*
.text._ZNSt6vectorIfSaIfEE1* .text._ZNSt6vectorIiSaIiEE15_M_range_insertIN9__gnu_cxx17__normal_iteratorIPKiSt*
.text._ZNSt6vectorIiSaIiEEC* .text._ZNSt6vectorIlSaIlEEC1*
.text._ZNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE10_M_replaceEmmPKcm
.text._ZNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE14*
.text._ZNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE6ap*
.text._ZNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE7*
.text._ZNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEa* .text._ZNSt8_Rb_treeIN6opgate7NodeRefESt4pairIKS1_NS0_1*
.text._ZNSt8_Rb_treeIN6opgate7NodeRefESt4pairIKS1_NSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEEESt10_Select1stISA_ESt4lessIS1_ESaISA_EE2*
.text._ZNSt8_Rb_treeIPKN6opgate8RuleInfoES3*
.text._ZNSt8_Rb_treeISt17basic_string_viewIcSt11char_traitsIcEESt4pairIKS3_m* .text._ZNSt8_Rb_treeISt5tupleIJN*
.text._ZNSt8_Rb_treeIiSt4pairIKiN6opgate10TensorViewEESt10_Select1stIS4_ESt4lessIiESaIS4_EE8*
.text._ZNSt8_Rb_treeIiSt4pairIKiNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEEESt10_Select1stIS8_ESt4lessIiESaIS8_EE8*
.text._ZNSt8_Rb_treeIiSt4pairIKiiESt10_Select1stIS2_ESt4lessIiESaIS2_EE24*
.text._ZNSt8_Rb_treeIiSt4pairIKiiESt10_Select1stIS2_ESt4lessIiESaIS2_EE29*
.text._ZNSt8_Rb_treeIiSt4pairIKiiESt10_Select1stIS2_ESt4lessIiESaIS2_EE8* .text._ZNSt8_Rb_treeImSt4pairIKmN6opgate6*
.text._ZNSt8_Rb_treeImSt4pairIKmNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEEESt10_Select1stIS8_ESt4lessImESaIS8_EE8*
.text._ZNSt8_Rb_treeImmSt9_IdentityImESt4lessImESaImEE2* .text._ZNSt8_Rb_treeImmSt9_IdentityImESt4lessImESaImEE8*
.text._ZSt11__tuple_cmpISt15strong_orderingSt5tupleIJN* .text._ZSt16__do_uninit_copyIN9*
.text._ZSt16__insertion_sortIN9__gnu_cxx17__normal_iteratorIPN6opgate6detail6c*
.text._ZSt16__insertion_sortIN9__gnu_cxx17__normal_iteratorIPN6opgate6detail9*
.text._ZSt16__insertion_sortIN9__gnu_cxx17__normal_iteratorIPmSt6vectorImSaImEEEENS0_5__ops15_Iter_comp_iterIZNSt6ranges8__detail16__make_comp_projINS9_4lessEZN6opgate6detail9rewriting1*
.text._ZSt16__introsort_loopIN9__gnu_cxx17__normal_iteratorIPm*
.text._ZSt16__merge_adaptiveIN9__gnu_cxx17__normal_iteratorIPN6opgate6detail6*
.text._ZSt16__merge_adaptiveIN9__gnu_cxx17__normal_iteratorIPN6opgate6detail9*
.text._ZSt16__merge_adaptiveIN9__gnu_cxx17__normal_iteratorIPS*
.text._ZSt16__merge_adaptiveIN9__gnu_cxx17__normal_iteratorIPmSt6vectorImSaImEEEElS2_NS0_5__ops15_Iter_comp_iterIZNSt6ranges8__detail16__make_comp_projINS9_4lessEZN6opgate6detail9rewriting1*
.text._ZSt18_Rb_tree_decrementPS* .text._ZSt18_Rb_tree_i*
.text._ZSt22__stable_sort_adaptiveIN9__gnu_cxx17__normal_iteratorIPN6opgate6detail6*
.text._ZSt22__stable_sort_adaptiveIN9__gnu_cxx17__normal_iteratorIPN6opgate6detail9*
.text._ZSt22__stable_sort_adaptiveIN9__gnu_cxx17__normal_iteratorIPS*
.text._ZSt22__stable_sort_adaptiveIN9__gnu_cxx17__normal_iteratorIPmSt6vectorImSaImEEEES2_lNS0_5__ops15_Iter_comp_iterIZNSt6ranges8__detail16__make_comp_projINS9_4lessEZN6opgate6detail9rewriting1*
.text._ZSt24__merge_sort_with_bufferIN9__gnu_cxx17__normal_iteratorIPN6opgate6detail6*
.text._ZSt24__merge_sort_with_bufferIN9__gnu_cxx17__normal_iteratorIPN6opgate6detail9*
.text._ZSt24__merge_sort_with_bufferIN9__gnu_cxx17__normal_iteratorIPS*
.text._ZSt24__merge_sort_with_bufferIN9__gnu_cxx17__normal_iteratorIPmSt6vectorImSaImEEEES2_NS0_5__ops15_Iter_comp_iterIZNSt6ranges8__detail16__make_comp_projINS9_4lessEZN6opgate6detail9rewriting1*
.text._ZSt29* .text._ZSteqIcSt11char_traitsIcEEbSt17basic_string_viewIT_T0_ES*
.text._ZZN6opgate6detail9rewriting12_GLOBAL__N_11* .text._Znw*
.text.unlikely._ZN6opgate6detail6ErasedIXtlNS_5rules4vela11J*
.text.unlikely._ZN6opgate6detail6ErasedIXtlNS_5rules4vela12J*
.text.unlikely._ZN6opgate6detail6ErasedIXtlNS_5rules4vela12N*
.text.unlikely._ZN6opgate6detail6ErasedIXtlNS_5rules4vela14B*
.text.unlikely._ZN6opgate6detail6ErasedIXtlNS_5rules4vela14O*
.text.unlikely._ZN6opgate6detail6ErasedIXtlNS_5rules4vela15K*
.text.unlikely._ZN6opgate6detail6ErasedIXtlNS_5rules4vela15LowerableInputsEtlNS_7EnumSetINS_8DataTypeELm64EEEtlSt5arrayImLm1EEtlA1_mLm5*
.text.unlikely._ZN6opgate6detail6ErasedIXtlNS_5rules4vela15Mu*
.text.unlikely._ZN6opgate6detail6ErasedIXtlNS_5rules4vela15Not*
.text.unlikely._ZN6opgate6detail6ErasedIXtlNS_5rules4vela15Si*
.text.unlikely._ZN6opgate6detail6ErasedIXtlNS_5rules4vela16B*
.text.unlikely._ZN6opgate6detail6ErasedIXtlNS_5rules4vela16Uns*
.text.unlikely._ZN6opgate6detail6ErasedIXtlNS_5rules4vela17R*
.text.unlikely._ZN6opgate6detail6ErasedIXtlNS_5rules4vela17UnreshapedO*
.text.unlikely._ZN6opgate6detail6ErasedIXtlNS_5rules4vela18E*
.text.unlikely._ZN6opgate6detail6ErasedIXtlNS_5rules4vela19P*
.text.unlikely._ZN6opgate6detail6ErasedIXtlNS_5rules4vela19R*
.text.unlikely._ZN6opgate6detail6ErasedIXtlNS_5rules4vela21S*
.text.unlikely._ZN6opgate6detail6ErasedIXtlNS_5rules4vela8Fl* .text.unlikely._ZNK6opgate5rules4vela16* )
*e_log2f-fma.o(.text*) *s_expm1-fma.o(.text*) *s_frexp.o(.text*) *s_ldexp.o(.text*) *s_llround.o(.text*)
*s_round.o(.text*) *s_roundf.o(.text*) *s_scalbn.o(.text*) *unwind-dw2-fde-dip.o(.text*) *unwind-dw2.o(.text*) *(
.text._ZL1* .text._ZL21* .text._ZL23* .text._ZL28* .text._ZN3fmt2v96detail11a* .text._ZN3fmt2v96detail13f*
.text._ZN3fmt2v96detail14format_decimalIcmE* .text._ZN3fmt2v96detail17copy_str_noinlineIcPcN*
.text._ZN3fmt2v96detail18write_int_noinlineIcNS0_8appenderEm*
.text._ZN3fmt2v96detail5valueINS0_20basic_format_contextINS0_8appenderEcEEE17format_custom_argINS0_9join_viewIN9__gnu_cxx17__normal_iteratorIPKl*
.text._ZN3fmt2v96detail5writeIcNS0_8appenderEj* .text._ZN3fmt2v96detail6* .text._ZN3fmt2v99formatterIx*
.text._ZN6opgate10i* .text._ZN6opgate11GraphEditor5s* .text._ZN6opgate11GraphEditor9* .text._ZN6opgate14P*
.text._ZN6opgate17s* .text._ZN6opgate4Dims9* .text._ZN6opgate4failIJNS_5ShapeEE* .text._ZN6opgate4failIJii*
.text._ZN6opgate5ErrorD2* .text._ZN6opgate5rules13* .text._ZN6opgate5rules16* .text._ZN6opgate5rules4vela11S*
.text._ZN6opgate5rules4vela12J* .text._ZN6opgate5rules4vela12R* .text._ZN6opgate5rules4vela16N*
.text._ZN6opgate5rules4vela17E* .text._ZN6opgate5rules4vela17StoredShapesAgree10r*
.text._ZN6opgate5rules4vela17StoredShapesAgree5* .text._ZN6opgate5rules4vela17StoredShapesAgree7*
.text._ZN6opgate5rules4vela17StoredShapesAgree9* .text._ZN6opgate5rules4vela17U* .text._ZN6opgate5rules4vela6detail13o*
.text._ZN6opgate5rules4vela6detail13p* .text._ZN6opgate5rules4vela6detail13su* .text._ZN6opgate5rules4vela6detail16*
.text._ZN6opgate5rules4vela6detail7* .text._ZN6opgate5rules4vela6detail9g* .text._ZN6opgate5rules5m*
.text._ZN6opgate5rules6detail11l* .text._ZN6opgate5rules6detail8* .text._ZN6opgate5rules8s* .text._ZN6opgate5rules9*
.text._ZN6opgate6detail14f* .text._ZN6opgate6detail14n* .text._ZN6opgate6detail15c* .text._ZN6opgate6detail15h*
.text._ZN6opgate6detail15req* .text._ZN6opgate6detail18r* .text._ZN6opgate6detail18u* .text._ZN6opgate6detail5Arena8*
.text._ZN6opgate6detail5l* .text._ZN6opgate6detail6ErasedIXtlNS_5rules10A*
.text._ZN6opgate6detail6ErasedIXtlNS_5rules10B* .text._ZN6opgate6detail6ErasedIXtlNS_5rules10K*
.text._ZN6opgate6detail6ErasedIXtlNS_5rules10WindowSizeELl2* .text._ZN6opgate6detail6ErasedIXtlNS_5rules11A*
.text._ZN6opgate6detail6ErasedIXtlNS_5rules11L* .text._ZN6opgate6detail6ErasedIXtlNS_5rules13O*
.text._ZN6opgate6detail6ErasedIXtlNS_5rules13R* .text._ZN6opgate6detail6ErasedIXtlNS_5rules13T*
.text._ZN6opgate6detail6ErasedIXtlNS_5rules13U* .text._ZN6opgate6detail6ErasedIXtlNS_5rules14I*
.text._ZN6opgate6detail6ErasedIXtlNS_5rules14P*
.text._ZN6opgate6detail6ErasedIXtlNS_5rules15FeatureMapTypesEtlNS_7EnumSetINS_8DataTypeELm64EEEtlSt5arrayImLm1EEtlA1_mLm1*
.text._ZN6opgate6detail6ErasedIXtlNS_5rules15FeatureMapTypesEtlNS_7EnumSetINS_8DataTypeELm64EEEtlSt5arrayImLm1EEtlA1_mLm2*
.text._ZN6opgate6detail6ErasedIXtlNS_5rules15FeatureMapTypesEtlNS_7EnumSetINS_8DataTypeELm64EEEtlSt5arrayImLm1EEtlA1_mLm3*
.text._ZN6opgate6detail6ErasedIXtlNS_5rules15H* .text._ZN6opgate6detail6ErasedIXtlNS_5rules15O*
.text._ZN6opgate6detail6ErasedIXtlNS_5rules15Red* .text._ZN6opgate6detail6ErasedIXtlNS_5rules16P*
.text._ZN6opgate6detail6ErasedIXtlNS_5rules16T* .text._ZN6opgate6detail6ErasedIXtlNS_5rules17*
.text._ZN6opgate6detail6ErasedIXtlNS_5rules18* .text._ZN6opgate6detail6ErasedIXtlNS_5rules19N*
.text._ZN6opgate6detail6ErasedIXtlNS_5rules2* .text._ZN6opgate6detail6ErasedIXtlNS_5rules4vela12*
.text._ZN6opgate6detail6ErasedIXtlNS_5rules4vela13*
.text._ZN6opgate6detail6ErasedIXtlNS_5rules5micro10ConversionELNS_8DataTypeE1*
.text._ZN6opgate6detail6ErasedIXtlNS_5rules5micro10ConversionELNS_8DataTypeE2EtlNS_7EnumSetIS5_Lm64EEEtlSt5arrayImLm1EEtlA1_mLm3*
.text._ZN6opgate6detail6ErasedIXtlNS_5rules5micro10ConversionELNS_8DataTypeE7EtlNS_7EnumSetIS5_Lm64EEEtlSt5arrayImLm1EEtlA1_mLm2*
.text._ZN6opgate6detail6ErasedIXtlNS_5rules5micro10ConversionELNS_8DataTypeE8EtlNS_7EnumSetIS5_Lm64EEEtlSt5arrayImLm1EEtlA1_mLm8*
.text._ZN6opgate6detail6ErasedIXtlNS_5rules5micro10ConversionELNS_8DataTypeE9*
.text._ZN6opgate6detail6ErasedIXtlNS_5rules5micro10InputTypesEtlNS_7EnumSetINS_8DataTypeELm64EEEtlSt5arrayImLm1EEtlA1_mLm13*
.text._ZN6opgate6detail6ErasedIXtlNS_5rules5micro10InputTypesEtlNS_7EnumSetINS_8DataTypeELm64EEEtlSt5arrayImLm1EEtlA1_mLm19*
.text._ZN6opgate6detail6ErasedIXtlNS_5rules5micro10InputTypesEtlNS_7EnumSetINS_8DataTypeELm64EEEtlSt5arrayImLm1EEtlA1_mLm2*
.text._ZN6opgate6detail6ErasedIXtlNS_5rules5micro10InputTypesEtlNS_7EnumSetINS_8DataTypeELm64EEEtlSt5arrayImLm1EEtlA1_mLm33*
.text._ZN6opgate6detail6ErasedIXtlNS_5rules5micro10InputTypesEtlNS_7EnumSetINS_8DataTypeELm64EEEtlSt5arrayImLm1EEtlA1_mLm346*
.text._ZN6opgate6detail6ErasedIXtlNS_5rules5micro10InputTypesEtlNS_7EnumSetINS_8DataTypeELm64EEEtlSt5arrayImLm1EEtlA1_mLm38*
.text._ZN6opgate6detail6ErasedIXtlNS_5rules5micro10InputTypesEtlNS_7EnumSetINS_8DataTypeELm64EEEtlSt5arrayImLm1EEtlA1_mLm4E*
.text._ZN6opgate6detail6ErasedIXtlNS_5rules5micro10InputTypesEtlNS_7EnumSetINS_8DataTypeELm64EEEtlSt5arrayImLm1EEtlA1_mLm6*
.text._ZN6opgate6detail6ErasedIXtlNS_5rules5micro10P*
.text._ZN6opgate6detail6ErasedIXtlNS_5rules5micro11FixedOutputELNS_8DataTypeE7ELl1*
.text._ZN6opgate6detail6ErasedIXtlNS_5rules5micro11OutputTypesEtlNS_7EnumSetINS_8DataTypeELm64EEEtlSt5arrayImLm1EEtlA1_mLm4E*
.text._ZN6opgate6detail6ErasedIXtlNS_5rules5micro11OutputTypesEtlNS_7EnumSetINS_8DataTypeELm64EEEtlSt5arrayImLm1EEtlA1_mLm5*
.text._ZN6opgate6detail6ErasedIXtlNS_5rules5micro11WeightTypesELNS_8DataTypeE2*
.text._ZN6opgate6detail6ErasedIXtlNS_5rules5micro11WeightTypesELNS_8DataTypeE7*
.text._ZN6opgate6detail6ErasedIXtlNS_5rules5micro11WeightTypesELNS_8DataTypeE8EtlNS_7EnumSetIS5_Lm64EEEtlSt5arrayImLm1EEtlA1_mLm1*
.text._ZN6opgate6detail6ErasedIXtlNS_5rules5micro12* .text._ZN6opgate6detail6ErasedIXtlNS_5rules5micro13O*
.text._ZN6opgate6detail6ErasedIXtlNS_5rules5micro14SymmetricI* .text._ZN6opgate6detail6ErasedIXtlNS_5rules5micro16*
.text._ZN6opgate6detail6ErasedIXtlNS_5rules5micro4RankELi4*
.text._ZN6opgate6detail6ErasedIXtlNS_5rules5micro8ConstantEL*
.text._ZN6opgate6detail6ErasedIXtlNS_5rules5micro9IndexTypeEL* .text._ZN6opgate6detail6ErasedIXtlNS_5rules8hardware11S*
.text._ZN6opgate6detail6ErasedIXtlNS_5rules8hardware15* .text._ZN6opgate6detail6ErasedIXtlNS_5rules8hardware16*
.text._ZN6opgate6detail6ErasedIXtlNS_5rules8hardware17O* .text._ZN6opgate6detail6ErasedIXtlNS_5rules8hardware9A*
.text._ZN6opgate6detail6ErasedIXtlNS_5rules8semantic1* .text._ZN6opgate6detail6ErasedIXtlNS_5rules9ImageAreaELl65536*
.text._ZN6opgate6detail6ErasedIXtlNS_5rules9K* .text._ZN6opgate6detail6ErasedIXtlNS_5rules9U*
.text._ZN6opgate6detail6ErasedIXtlNS_5rules9W* .text._ZN6opgate6detail6ad*
.text._ZN6opgate6detail6causes13with_operandsIZNS1_17* .text._ZN6opgate6detail6causes6*
.text._ZN6opgate6detail6shapes10* .text._ZN6opgate6detail6shapes11* .text._ZN6opgate6detail6shapes12*
.text._ZN6opgate6detail6shapes13c* .text._ZN6opgate6detail6shapes13s* .text._ZN6opgate6detail6shapes13w*
.text._ZN6opgate6detail6shapes14* .text._ZN6opgate6detail6shapes3* .text._ZN6opgate6detail6shapes4*
.text._ZN6opgate6detail6shapes5sl* .text._ZN6opgate6detail6shapes6r* .text._ZN6opgate6detail6shapes8*
.text._ZN6opgate6detail6shapes9b* .text._ZN6opgate6detail6shapes9t* .text._ZN6opgate6detail7po*
.text._ZN6opgate6detail7running13* .text._ZN6opgate6detail8f* .text._ZN6opgate6detail8lowering10e*
.text._ZN6opgate6detail8lowering10h* .text._ZN6opgate6detail8lowering11c* .text._ZN6opgate6detail8lowering11lower_a*
.text._ZN6opgate6detail8lowering12m* .text._ZN6opgate6detail8lowering13a* .text._ZN6opgate6detail8lowering14r*
.text._ZN6opgate6detail8lowering15S* .text._ZN6opgate6detail8lowering19* .text._ZN6opgate6detail8lowering5Array5*
.text._ZN6opgate6detail8lowering5ArrayC2ER*
.text._ZN6opgate6detail8lowering6RecipeINS1_4OnlyIJLNS_6OpTypeE0ELS4_41EEEEE1*
.text._ZN6opgate6detail8lowering6RecipeINS1_4OnlyIJLNS_6OpTypeE0ELS4_41EEEEE5*
.text._ZN6opgate6detail8lowering6RecipeINS1_4OnlyIJLNS_6OpTypeE101* .text._ZN6opgate6detail8lowering7Emitter5*
.text._ZN6opgate6detail8lowering7Emitter8t* .text._ZN6opgate6detail8lowering7Emitter9*
.text._ZN6opgate6detail8lowering7T* .text._ZN6opgate6detail8lowering7p* .text._ZN6opgate6detail8lowering7req*
.text._ZN6opgate6detail8lowering7s* .text._ZN6opgate6detail8lowering7t* .text._ZN6opgate6detail8lowering8to*
.text._ZN6opgate6detail8lowering9c* .text._ZN6opgate6detail8r*
.text._ZN6opgate6detail9evaluator10vectorisedIZZNS1_11read_pixelsIlEEvNS1_7VectorsERKNS_10FeatureMapERKNS1_6PlacedIKSt4byteEEllPT_ENKUlSE_E_clIa*
.text._ZN6opgate6detail9evaluator11a* .text._ZN6opgate6detail9evaluator11read_pixelsIl*
.text._ZN6opgate6detail9evaluator12res* .text._ZN6opgate6detail9evaluator12write_pixelsERKNS1_3JobEllSt4spanIl*
.text._ZN6opgate6detail9evaluator13w* .text._ZN6opgate6detail9evaluator14* .text._ZN6opgate6detail9evaluator15run_e*
.text._ZN6opgate6detail9evaluator17compiled_for_avx2IZNS1_12r*
.text._ZN6opgate6detail9evaluator17compiled_for_avx2IZZNS1_11read_pixelsIlEEvNS1_7VectorsERKNS_10FeatureMapERKNS1_6PlacedIKSt4byteEEllPT_ENKUlSE_E_clIa*
.text._ZN6opgate6detail9evaluator17compiled_for_avx2IZZNS1_12_GLOBAL__N_11*
.text._ZN6opgate6detail9evaluator17compiled_for_avx2IZZNS1_12_GLOBAL__N_15storeIlEEvRKNS1_3JobEllSt4spanIT_Lm18446744073709551615EElNS_5RangeERNS1_9WorkspaceEENKUlS9_E_clIa*
.text._ZN6opgate6detail9evaluator18* .text._ZN6opgate6detail9evaluator2* .text._ZN6opgate6detail9evaluator3*
.text._ZN6opgate6detail9evaluator4roomIS* .text._ZN6opgate6detail9evaluator4roomIlN* .text._ZN6opgate6detail9evaluator8*
.text._ZN6opgate6detail9reporting10i* .text._ZN6opgate6detail9reporting11A*
.text._ZN6opgate6detail9reporting12_GLOBAL__N_14* .text._ZN6opgate6detail9reporting13f*
.text._ZN6opgate6detail9reporting13w* .text._ZN6opgate6detail9reporting15operators_whereIZNS1_1*
.text._ZN6opgate6detail9reporting16describe_o* .text._ZN6opgate6detail9reporting20*
.text._ZN6opgate6detail9reporting7some_ofIZNS1_1* .text._ZN6opgate6detail9rewriting10n*
.text._ZN6opgate6detail9rewriting10reductions11* .text._ZN6opgate6detail9rewriting10reductions12*
.text._ZN6opgate6detail9rewriting10reductions18* .text._ZN6opgate6detail9rewriting10reductions8*
.text._ZN6opgate6detail9rewriting11C* .text._ZN6opgate6detail9rewriting11Replacement9*
.text._ZN6opgate6detail9rewriting11ReplacementC* .text._ZN6opgate6detail9rewriting11i*
.text._ZN6opgate6detail9rewriting12_GLOBAL__N_110* .text._ZN6opgate6detail9rewriting12_GLOBAL__N_111O*
.text._ZN6opgate6detail9rewriting12_GLOBAL__N_111f* .text._ZN6opgate6detail9rewriting12_GLOBAL__N_112*
.text._ZN6opgate6detail9rewriting12_GLOBAL__N_113* .text._ZN6opgate6detail9rewriting12_GLOBAL__N_117*
.text._ZN6opgate6detail9rewriting12_GLOBAL__N_16* .text._ZN6opgate6detail9rewriting12_GLOBAL__N_17*
.text._ZN6opgate6detail9rewriting12r* .text._ZN6opgate6detail9rewriting13s* .text._ZN6opgate6detail9rewriting5*
.text._ZN6opgate6detail9rewriting6F* .text._ZN6opgate6detail9rewriting7r* .text._ZN6opgate6detail9rewriting7storage12*
.text._ZN6opgate6detail9rewriting7storage13* .text._ZN6opgate6detail9rewriting7storage6*
.text._ZN6opgate6detail9rewriting7storage7* .text._ZN6opgate6detail9rewriting7storage8*
.text._ZN6opgate6detail9rewriting7windows11* .text._ZN6opgate6detail9rewriting7windows12*
.text._ZN6opgate6detail9rewriting7windows14padded_a* .text._ZN6opgate6detail9rewriting7windows14t*
.text._ZN6opgate6detail9rewriting7windows15conv* .text._ZN6opgate6detail9rewriting7windows16*
.text._ZN6opgate6detail9rewriting7windows17* .text._ZN6opgate6detail9rewriting7windows6*
.text._ZN6opgate6detail9rewriting8b* .text._ZN6opgate6detail9rewriting8movement10*
.text._ZN6opgate6detail9rewriting8movement13mo* .text._ZN6opgate6detail9rewriting8movement13p*
.text._ZN6opgate6detail9rewriting8movement14i* .text._ZN6opgate6detail9rewriting8movement14j*
.text._ZN6opgate6detail9rewriting8movement14pi* .text._ZN6opgate6detail9rewriting8movement16*
.text._ZN6opgate6detail9rewriting8movement4* .text._ZN6opgate6detail9rewriting8movement6*
.text._ZN6opgate6detail9rewriting8movement9one_i* .text._ZN6opgate6detail9rewriting8p*
.text._ZN6opgate6detail9rewriting9functions10* .text._ZN6opgate6detail9rewriting9functions11b*
.text._ZN6opgate6detail9rewriting9functions11on_integersIZNS2_13*
.text._ZN6opgate6detail9rewriting9functions11on_integersIZNS2_4*
.text._ZN6opgate6detail9rewriting9functions11on_integersIZNS2_5*
.text._ZN6opgate6detail9rewriting9functions11on_integersIZNS2_6* .text._ZN6opgate6detail9rewriting9functions12f*
.text._ZN6opgate6detail9rewriting9functions13* .text._ZN6opgate6detail9rewriting9functions15*
.text._ZN6opgate6detail9rewriting9functions16* .text._ZN6opgate6detail9rewriting9functions17*
.text._ZN6opgate6detail9rewriting9functions4* .text._ZN6opgate6detail9rewriting9functions5*
.text._ZN6opgate6detail9rewriting9functions6* .text._ZN6opgate6detail9rewriting9functions7*
.text._ZN6opgate6detail9rewriting9functions8* .text._ZN6opgate7EnumSetINS_6OpTypeELm384EE8* .text._ZN6opgate7ProgramD*
.text._ZN6opgate7W* .text._ZN6opgate9Evaluator1* .text._ZN6opgate9EvaluatorC* .text._ZN6opgate9to_stringB*
.text._ZNK10__cxxabiv117__class_type_info10* .text._ZNK11flatbuffers5Table8* .text._ZNK6opgate4*
.text._ZNK6opgate5rules14D* .text._ZNK6opgate5rules4vela1* .text._ZNK6opgate5rules5micro4*
.text._ZNK6opgate5rules6detail1* .text._ZNK6opgate5rules6detail8Resizing7* .text._ZNK6opgate6Pl* .text._ZNK6opgate6T*
.text._ZNK6opgate6detail6c* .text._ZNK6opgate6detail6tflite1* .text._ZNK6opgate6detail8lowering3Job5*
.text._ZNK6opgate6detail8lowering5Array1* .text._ZNK6opgate6detail8lowering5Array8i*
.text._ZNK6opgate6detail8lowering5Array8r* .text._ZNK6opgate6detail8lowering5Array9q*
.text._ZNK6opgate6detail8lowering5Array9with_r* .text._ZNK6opgate6detail8lowering7E*
.text._ZNK6opgate6detail9reporting12_GLOBAL__N_17Adviser5* .text._ZNK6opgate6detail9reporting12_GLOBAL__N_17Adviser6*
.text._ZNK6opgate6detail9reporting12_GLOBAL__N_17Adviser7* .text._ZNK6opgate6detail9rewriting11C*
.text._ZNK6opgate6detail9rewriting5* .text._ZNK6opgate6detail9rewriting6Fi* .text._ZNK6opgate6detail9rewriting9*
.text._ZNK6opgate7* .text._ZNKSt10_HashtableIi* .text._ZNKSt8__* .text._ZNKSt9type_info14* .text._ZNSs4_Rep1*
.text._ZNSs4_Rep9* .text._ZNSt10_HashtableIiSt4pairIKiN* .text._ZNSt10_HashtableIiSt4pairIKim*
.text._ZNSt10_HashtableIii*
.text._ZNSt10_HashtableImSt4pairIKmmESaIS2_ENSt8__detail10_Select1stESt8equal_toImESt4hashImENS4_18_Mod_range_hashingENS4_20_Default_ranged_hashENS4_20_Prime_rehash_policyENS4_17_Hashtable_traitsILb0ELb0ELb1EEEE5*
.text._ZNSt10_HashtableImSt4pairIKmmESaIS2_ENSt8__detail10_Select1stESt8equal_toImESt4hashImENS4_18_Mod_range_hashingENS4_20_Default_ranged_hashENS4_20_Prime_rehash_policyENS4_17_Hashtable_traitsILb0ELb0ELb1EEEE9*
.text._ZNSt12__c* .text._ZNSt13runtime_errorC2ERKN* .text._ZNSt13runtime_errorD2* .text._ZNSt15_R*
.text._ZNSt17_Function_handlerIFSt6vectorIS0_IdSaIdEESaIS2_EESt4spanIKPKS2_Lm18446744073709551615EEEZN6opgate6detail9rewriting12_GLOBAL__N_115with_one_outputIZNSE_7j*
.text._ZNSt17_Function_handlerIFSt6vectorIS0_IdSaIdEESaIS2_EESt4spanIKPKS2_Lm18446744073709551615EEEZN6opgate6detail9rewriting12_GLOBAL__N_115with_one_outputIZNSE_7m*
.text._ZNSt17_Function_handlerIFSt6vectorIS0_IdSaIdEESaIS2_EESt4spanIKPKS2_Lm18446744073709551615EEEZN6opgate6detail9rewriting12_GLOBAL__N_115with_one_outputIZNSE_7plainlyERKNSB_6OpViewEEUlS9_E0*
.text._ZNSt17_Function_handlerIFSt6vectorIS0_IdSaIdEESaIS2_EESt4spanIKPKS2_Lm18446744073709551615EEEZN6opgate6detail9rewriting12_GLOBAL__N_16*
.text._ZNSt17_Function_handlerIFSt6vectorIS0_IdSaIdEESaIS2_EESt4spanIKPKS2_Lm18446744073709551615EEEZN6opgate6detail9rewriting12_GLOBAL__N_19*
.text._ZNSt17_Function_handlerIFdSt4spanIKdLm18446744073709551615EEEZN6opgate6detail9rewriting12_GLOBAL__N_110formula_ofERKNS4_6OpViewEEUlS*
.text._ZNSt17_Function_handlerIFdSt4spanIKdLm18446744073709551615EEEZN6opgate6detail9rewriting12_GLOBAL__N_110formula_ofERKNS4_6OpViewEEUlT_E0*
.text._ZNSt17_Function_handlerIFdSt4spanIKdLm18446744073709551615EEEZN6opgate6detail9rewriting12_GLOBAL__N_117*
.text._ZNSt17_Temporary_bufferIN9__gnu_cxx17__normal_iteratorIPN6opgate4*
.text._ZNSt20__copy_move_backwardILb1ELb1ESt26random_access_iterator_tagE13__copy_move_bIm*
.text._ZNSt23_Sp_counted_ptr_inplaceIN6opgate6detail5ArenaESaIvELN9__gnu_cxx12_Lock_policyE2EE10*
.text._ZNSt23_Sp_counted_ptr_inplaceIN6opgate9EvaluatorESaIvELN9__gnu_cxx12_Lock_policyE2EE10* .text._ZNSt3mapIiN6*
.text._ZNSt6vectorIN6opgate13* .text._ZNSt6vectorIN6opgate4N*
.text._ZNSt6vectorIN6opgate4PortESaIS1_EE12emplace_backIJS1_EEERS1_DpOT_.* .text._ZNSt6vectorIN6opgate4PortESaIS1_EEC*
.text._ZNSt6vectorIN6opgate6detail8lowering4* .text._ZNSt6vectorIN6opgate6detail8lowering5ArrayESaIS3_EE1*
.text._ZNSt6vectorIN6opgate6detail9reporting12* .text._ZNSt6vectorIN6opgate6detail9rewriting1*
.text._ZNSt6vectorIN6opgate7N* .text._ZNSt6vectorIN6opgate7WarningESaIS1_EE1*
.text._ZNSt6vectorIN6opgate9PrimitiveESaIS1_EE17_M_realloc_insertIJRK*
.text._ZNSt6vectorIS_IS_IlSaIlEESaIS1_EESaIS3_EE1* .text._ZNSt6vectorIS_Id* .text._ZNSt6vectorIS_IlSaIlEESaIS1_EE12*
.text._ZNSt6vectorIS_IlSaIlEESaIS1_EEC2ER* .text._ZNSt6vectorIS_IlSaIlEESaIS1_EED*
.text._ZNSt6vectorISt17basic_string_viewIcSt11char_traitsIcEESaIS3_EE9* .text._ZNSt6vectorISt4byteSaIS0_EE15*
.text._ZNSt6vectorIiSaIiEE12emplace_backIJiEEERiDpOT_ .text._ZNSt6vectorIiSaIiEE15*
.text._ZNSt6vectorIlSaIlEE12emplace_backIJlEEERlDpOT_ .text._ZNSt6vectorIlSaIlEE13* .text._ZNSt6vectorIlSaIlEE14_M_f*
.text._ZNSt6vectorIlSaIlEE17_M_r* .text._ZNSt6vectorIlSaIlEEa*
.text._ZNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE12_M_constructIPc* .text._ZNSt8_Rb_treeIPKN6opgate8S*
.text._ZNSt8_Rb_treeISt4pairISt17basic_string_viewIcSt11char_traitsIcEES* .text._ZNSt8_Rb_treeIiSt4pairIKiN6opgate1*
.text._ZNSt8_Rb_treeIiSt4pairIKiNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEEESt10_Select1stIS8_ESt4lessIiESaIS8_EE22*
.text._ZNSt8_Rb_treeIiSt4pairIKiNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEEESt10_Select1stIS8_ESt4lessIiESaIS8_EE24*
.text._ZNSt8_Rb_treeIiSt4pairIKiNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEEESt10_Select1stIS8_ESt4lessIiESaIS8_EE29*
.text._ZNSt8_Rb_treeIiSt4pairIKiSt6vectorIdSaIdEEESt10_Select1stIS5_ESt4lessIiESaIS5_EE2*
.text._ZNSt8_Rb_treeIiSt4pairIKiSt6vectorIdSaIdEEESt10_Select1stIS5_ESt4lessIiESaIS5_EE8*
.text._ZNSt8_Rb_treeIiSt4pairIKib* .text._ZNSt8_Rb_treeIii* .text._ZNSt8__detail9_Map_baseIiSt4pairIKim* .text._ZNSt9e*
.text._ZSt11_H*
.text._ZSt12__move_mergeIN9__gnu_cxx17__normal_iteratorIPmSt6vectorImSaImEEEES2_NS0_5__ops15_Iter_comp_iterIZNSt6ranges8__detail16__make_comp_projINS9_4lessEZN6opgate6detail9rewriting1*
.text._ZSt12__move_mergeIPmN9__gnu_cxx17__normal_iteratorIS0_St6vectorImSaImEEEENS1_5__ops15_Iter_comp_iterIZNSt6ranges8__detail16__make_comp_projINS9_4lessEZN6opgate6detail9rewriting1*
.text._ZSt13g* .text._ZSt14g*
.text._ZSt16__insertion_sortIN9__gnu_cxx17__normal_iteratorIPN6opgate4NodeESt6vectorIS3_SaIS3_EEEENS0_5__ops15_Iter_comp_iterIZNSt*
.text._ZSt16__merge_adaptiveIN9__gnu_cxx17__normal_iteratorIPN6opgate4NodeESt6vectorIS3_SaIS3_EEEElS4_NS0_5__ops15_Iter_comp_iterIZNSt*
.text._ZSt18__*
.text._ZSt22__stable_sort_adaptiveIN9__gnu_cxx17__normal_iteratorIPN6opgate4NodeESt6vectorIS3_SaIS3_EEEES4_lNS0_5__ops15_Iter_comp_iterIZNSt*
.text._ZSt24__merge_sort_with_bufferIN9__gnu_cxx17__normal_iteratorIPN6opgate4NodeESt6vectorIS3_SaIS3_EEEES4_NS0_5__ops15_Iter_comp_iterIZNSt*
.text._ZSt27__stable_partition_adaptiveIN9__gnu_cxx17__normal_iteratorIPN*
.text._ZSt27__stable_partition_adaptiveIN9__gnu_cxx17__normal_iteratorIPP* .text._ZSt28* .text._ZSt8e*
.text._ZStplIcSt11char_traitsIcESaIcEENSt7__cxx1112basic_stringIT_T0_T1_EEPKS5_R* .text._ZStssIcSt11char_traitsIcEE*
.text._ZZN6opgate5rules4* .text._ZZN6opgate6detail8lowering12m* .text._ZZN6opgate6detail9reporting12*
.text._ZZN6opgate6detail9reporting15* .text._ZZN6opgate6detail9rewriting1*
.text._ZZN6opgate6detail9rewriting9functions13* .text._ZZN6opgate6detail9rewriting9functions4*
.text._ZZN6opgate6detail9rewriting9functions6*
.text._ZZNK6opgate6detail9reporting12_GLOBAL__N_17Adviser13members_whereIZNKS3_12*
.text._ZZNK6opgate6detail9reporting12_GLOBAL__N_17Adviser13members_whereIZNKS3_16m*
.text._ZZNK6opgate6detail9reporting12_GLOBAL__N_17Adviser13members_whereIZNKS3_5* .text._ZZNK6opgate6detail9rew*
.text.__cxa_allocate_e* .text.__cxa_b* .text.__cxa_e* .text.__cxa_free_e* .text.__cxa_ge* .text.__cxa_i* .text.__cxa_t*
.text.__g* .text.unlikely._ZN6opgate5rules4vela6* .text.unlikely._ZN6opgate5rules6detail7find_inIZNKS0_4vela2*
.text.unlikely._ZN6opgate6detail6ErasedIXtlNS_5rules4vela11*
.text.unlikely._ZN6opgate6detail6ErasedIXtlNS_5rules4vela12B*
.text.unlikely._ZN6opgate6detail6ErasedIXtlNS_5rules4vela12E*
.text.unlikely._ZN6opgate6detail6ErasedIXtlNS_5rules4vela12R*
.text.unlikely._ZN6opgate6detail6ErasedIXtlNS_5rules4vela12S*
.text.unlikely._ZN6opgate6detail6ErasedIXtlNS_5rules4vela12W*
.text.unlikely._ZN6opgate6detail6ErasedIXtlNS_5rules4vela13D*
.text.unlikely._ZN6opgate6detail6ErasedIXtlNS_5rules4vela13M*
.text.unlikely._ZN6opgate6detail6ErasedIXtlNS_5rules4vela13N*
.text.unlikely._ZN6opgate6detail6ErasedIXtlNS_5rules4vela14C*
.text.unlikely._ZN6opgate6detail6ErasedIXtlNS_5rules4vela14Su*
.text.unlikely._ZN6opgate6detail6ErasedIXtlNS_5rules4vela15LowerableInputsEtlNS_7EnumSetINS_8DataTypeELm64EEEtlSt5arrayImLm1EEtlA1_mLm1*
.text.unlikely._ZN6opgate6detail6ErasedIXtlNS_5rules4vela15LowerableInputsEtlNS_7EnumSetINS_8DataTypeELm64EEEtlSt5arrayImLm1EEtlA1_mLm34*
.text.unlikely._ZN6opgate6detail6ErasedIXtlNS_5rules4vela15M*
.text.unlikely._ZN6opgate6detail6ErasedIXtlNS_5rules4vela15N*
.text.unlikely._ZN6opgate6detail6ErasedIXtlNS_5rules4vela15T*
.text.unlikely._ZN6opgate6detail6ErasedIXtlNS_5rules4vela16Mir*
.text.unlikely._ZN6opgate6detail6ErasedIXtlNS_5rules4vela16Not*
.text.unlikely._ZN6opgate6detail6ErasedIXtlNS_5rules4vela16U*
.text.unlikely._ZN6opgate6detail6ErasedIXtlNS_5rules4vela16W*
.text.unlikely._ZN6opgate6detail6ErasedIXtlNS_5rules4vela17ExpectedIndexTypeEtlNS_7EnumSetINS_8DataTypeELm64EEEtlSt5arrayImLm1EEtlA1_mLm15*
.text.unlikely._ZN6opgate6detail6ErasedIXtlNS_5rules4vela17ExpectedIndexTypeEtlNS_7EnumSetINS_8DataTypeELm64EEEtlSt5arrayImLm1EEtlA1_mLm8*
.text.unlikely._ZN6opgate6detail6ErasedIXtlNS_5rules4vela17ExpectedInputTypeEtlNS_7EnumSetINS_8DataTypeELm64EEEtlSt5arrayImLm1EEtlA1_mLm2*
.text.unlikely._ZN6opgate6detail6ErasedIXtlNS_5rules4vela17Unc*
.text.unlikely._ZN6opgate6detail6ErasedIXtlNS_5rules4vela18O*
.text.unlikely._ZN6opgate6detail6ErasedIXtlNS_5rules4vela19S*
.text.unlikely._ZN6opgate6detail6ErasedIXtlNS_5rules4vela20*
.text.unlikely._ZN6opgate6detail6ErasedIXtlNS_5rules4vela21*
.text.unlikely._ZN6opgate6detail6ErasedIXtlNS_5rules4vela22Unm*
.text.unlikely._ZN6opgate6detail6ErasedIXtlNS_5rules4vela8F*
.text.unlikely._ZN6opgate6detail6ErasedIXtlNS_5rules5micro10* .text.unlikely._ZN6opgate6detail9rewriting5a*
.text.unlikely._ZN6opgate6detail9rewriting7g* .text.unlikely._ZNK6opgate5rules4vela1* )
} } INSERT BEFORE .text;
